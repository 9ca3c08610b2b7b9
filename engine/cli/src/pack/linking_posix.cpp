#include "pack/linking.hpp"
#include "tool.hpp"

#include <orrery/ecs/error.hpp>

#include <elf.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace orrery::cli {
namespace {

template <class Entry>
std::vector<Entry> read_table(std::istream& file, std::uint64_t offset, std::uint64_t count) {
    std::vector<Entry> table;
    file.seekg(static_cast<std::streamoff>(offset));
    for (Entry entry; table.size() < count && file.read(reinterpret_cast<char*>(&entry), sizeof entry);)
        table.push_back(entry);
    return table;
}

} // namespace

Libraries libraries_of(const std::filesystem::path& file, const std::filesystem::path& folder) {
    // Asked by --list, the loader would stop at the first that it does not find.
    std::vector<std::string> command{"/usr/bin/env", "LD_TRACE_LOADED_OBJECTS=1", "/lib64/ld-linux-x86-64.so.2"};
    if (!folder.empty()) command.insert(command.end(), {"--library-path", folder});
    command.push_back(std::filesystem::absolute(file));
    std::stringstream listing;
    if (!run_tool(command, listing))
        throw Error("cannot list the libraries of " + file.string() + ": " +
                    listing.str().substr(0, listing.view().find('\n')));

    // "\tNAME => PATH (ADDRESS)", where the loader's own NAME is a path too
    Libraries libraries;
    for (std::string line; std::getline(listing, line);) {
        const std::size_t arrow = line.find(" => "), address = line.rfind(" (0x");
        if (arrow == std::string::npos) continue;
        const std::string name = std::filesystem::path(line.substr(1, arrow - 1)).filename();
        libraries[name] = address == std::string::npos ? "" : line.substr(arrow + 4, address - arrow - 4);
    }
    return libraries;
}

bool set_search_path(const std::filesystem::path& path, std::string_view folders) {
    std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
    const auto headers = read_table<Elf64_Ehdr>(file, 0, 1);
    if (headers.empty()) return false;
    const auto sections = read_table<Elf64_Shdr>(file, headers[0].e_shoff, headers[0].e_shnum);
    const auto dynamic = std::ranges::find(sections, Elf64_Word{SHT_DYNAMIC}, &Elf64_Shdr::sh_type);
    if (dynamic == sections.end() || dynamic->sh_link >= sections.size()) return false;

    bool changed = false;
    auto entries = read_table<Elf64_Dyn>(file, dynamic->sh_offset, dynamic->sh_size / sizeof(Elf64_Dyn));
    for (Elf64_Dyn& entry : entries) {
        if (entry.d_tag != DT_RPATH && entry.d_tag != DT_RUNPATH) continue;
        const auto place = static_cast<std::streamoff>(sections[dynamic->sh_link].sh_offset + entry.d_un.d_val);
        std::string text;
        if (!std::getline(file.seekg(place), text, '\0') || text.size() < folders.size()) continue;
        text = std::string(folders) + std::string(text.size() - folders.size(), '\0');
        file.seekp(place) << text;
        entry.d_tag = DT_RPATH; // a RUNPATH holds only for what the file itself names
        changed = true;
    }
    if (!changed) return false;
    file.seekp(static_cast<std::streamoff>(dynamic->sh_offset));
    file.write(reinterpret_cast<const char*>(entries.data()),
               static_cast<std::streamsize>(entries.size() * sizeof(Elf64_Dyn)));
    if (!file.flush()) throw Error("cannot write " + path.string());
    return true;
}

} // namespace orrery::cli
