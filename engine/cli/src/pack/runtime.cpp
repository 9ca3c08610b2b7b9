#include "pack/runtime.hpp"

#include "pack/built_share.hpp"
#include "pack/copying.hpp"
#include "tool.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>

namespace orrery::cli {

namespace fs = std::filesystem;

namespace {

// A game's own program may be anywhere. Then the engine is where its libraries are, or where it was built.
fs::path find_share(const Libraries& libraries) {
    std::vector<fs::path> places{program_file().parent_path().parent_path() / "share/orrery"};
    for (const auto& [name, file] : libraries) places.push_back(file.parent_path() / "../share/orrery");
    places.emplace_back(built_share);
    std::error_code ignored;
    for (const fs::path& place : places)
        if (fs::exists(place / "licences/index.json", ignored)) return place;
    throw Error("the licences of the engine's libraries are not in " + places.front().string() +
                "; pack with a program from the place where the engine was built or unpacked");
}

bool is_listed(const reflect::Value& stems, const std::string& library) {
    return stems.is_list() &&
           std::ranges::contains(stems.items(), reflect::Value(library.substr(0, library.find(".so"))));
}

} // namespace

Runtime::Runtime(fs::path pack)
    : pack_(std::move(pack)),
      of_program_(libraries_of(program_file())),
      share_(find_share(of_program_)),
      of_host_(read_json(share_ / "host_libraries.json")) {}

void Runtime::add_libraries(const Libraries& libraries, const fs::path& folder, bool with_display) {
    for (const auto& [name, file] : libraries) {
        if (is_listed(of_host_["system"], name) || (!with_display && is_listed(of_host_["display"], name))) continue;
        if (!added_.insert(name).second) continue;
        if (file.empty()) throw Error("the game needs the library " + name + ", which is not found");
        copy_for_players(file, folder / name);
        set_search_path(folder / name, "$ORIGIN"); // one that names no folder is given the program's
    }
}

void Runtime::add_program(const std::string& name) {
    copy_for_players(program_file(), pack_ / name);
    if (!set_search_path(pack_ / name, "$ORIGIN/lib"))
        throw Error("this program has no search path for libraries that could be replaced; link it with "
                    "-Wl,-rpath,'$ORIGIN/lib'");
    add_libraries(of_program_, pack_ / "lib", false);
}

void Runtime::add_package(const fs::path& library, const fs::path& to) {
    copy_for_players(library, to);
    set_search_path(to, "$ORIGIN");
    // The packages that it depends on are loaded before it, from their own folders.
    Libraries needed = libraries_of(library, pack_ / "lib");
    std::erase_if(needed, [](const auto& each) { return each.first.starts_with("liborrery_package_"); });
    add_libraries(needed, pack_ / "lib", false);
}

void Runtime::add_software_driver(Diagnostics& warnings) {
    const auto loader = of_program_.find("libvulkan.so.1");
    if (loader == of_program_.end()) return;
    const std::string name = "libvulkan_lvp.so";
    const fs::path beside = loader->second.parent_path();
    std::error_code ignored;
    for (const fs::path& driver : {beside / "software" / name, beside / name}) {
        if (!fs::exists(driver, ignored)) continue;
        Libraries needed = libraries_of(driver, pack_ / "lib");
        needed[name] = driver;
        // In a folder of its own, or a GPU's driver would be given its LLVM and its libdrm.
        add_libraries(needed, pack_ / "lib/software", true);
        copy_for_players(share_ / "software_driver.json", pack_ / "lib/software/software_driver.json");
        return;
    }
    warnings.push_back({.severity = Severity::Warning,
                        .file = beside / name,
                        .message = "there is no software driver to pack, so players need a Vulkan driver"});
}

void Runtime::add_licences(Diagnostics& warnings) const {
    const reflect::Value index = read_json(share_ / "licences/index.json");
    std::map<std::string, std::string> packages; // of each library and built-in part
    for (const reflect::Value& package : index["built_in"].items()) packages[package.string()] = package.string();
    for (const std::string& library : added_) {
        const reflect::Value& package = index["libraries"][library];
        packages[library] = package.is_string() ? package.string() : "";
    }
    std::error_code ignored;
    for (const auto& [part, package] : packages) {
        const fs::path text = fs::path("licences") / (package + ".txt");
        if (!fs::exists(share_ / text, ignored))
            warnings.push_back({.severity = Severity::Warning,
                                .file = part,
                                .message = "its licence is not known; add that to licences/ before you ship the pack"});
        else if (!fs::exists(pack_ / text, ignored))
            copy_for_players(share_ / text, pack_ / text);
    }
}

} // namespace orrery::cli
