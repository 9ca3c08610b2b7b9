// The engine looks for every file with std::filesystem::status, and opens all but sounds with open. The linker sends
// those calls here. The harness and libFuzzer use streams, which are not affected.
#include "harness/checks.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "scratch.hpp"

#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/packages.hpp>

#include <fcntl.h>

#include <cstdarg>

namespace orrery::fuzz {

namespace fs = std::filesystem;

namespace {

const Scratch* confined_to = nullptr;

// The folder has no links, so a path's text tells where it leads. One may not leave and come back either.
bool is_in_reach(const fs::path& path) {
    if (!confined_to) return true;
    const std::string& folder = confined_to->path.native();
    const std::string_view text = path.c_str();
    if (text != folder && !text.starts_with(folder + '/')) return false;
    if (!text.contains("..")) return true;
    const fs::path within = fs::path(text.substr(folder.size())).relative_path().lexically_normal();
    return within.empty() || *within.begin() != "..";
}

struct Sandbox : Scratch {
    Sandbox() {
        for (const char* const part : {"gallery/assets", "playground/assets", "playground/prefabs"})
            fs::copy(source_folder() / "examples" / part, path / fs::path(part).filename(),
                     fs::copy_options::recursive);
        write("project.json", "{}");
        write("chatty.lua", sample("fuzz/seeds/chatty.lua"));
        confined_to = this;

        const fs::path outside = source_folder() / "LICENSE";
        require(!read_file(outside) && AssetRoot{path}.find(outside.string()).empty() &&
                    !read_file(path / outside.lexically_relative(path)) && read_file(path / "assets/../project.json"),
                "the engine reaches the sandbox's files, and no others");
        require(!EngineBuild::of_program(), "this program cannot load native packages");
    }
    Sandbox(const Sandbox&) = delete;
    ~Sandbox() { confined_to = nullptr; }
};

const Sandbox& the_sandbox() {
    static const Sandbox made;
    return made;
}

} // namespace

const fs::path& sandbox() {
    return the_sandbox().path;
}

fs::path write_in_sandbox(std::string_view name, std::string_view content) {
    // Some file systems flush a file that is written over.
    fs::remove(sandbox() / name);
    return the_sandbox().write(std::string(name), content);
}

#define STATUS "_ZNSt10filesystem6statusERKNS_7__cxx114pathERSt10error_code"
fs::file_status real_status(const fs::path& path, std::error_code& error) asm("__real_" STATUS);
fs::file_status confined_status(const fs::path& path, std::error_code& error) asm("__wrap_" STATUS);
#undef STATUS
int real_open(const char* path, int flags, ...) asm("__real_open");
int confined_open(const char* path, int flags, ...) asm("__wrap_open");

fs::file_status confined_status(const fs::path& path, std::error_code& error) {
    if (is_in_reach(path)) return real_status(path, error);
    error = std::make_error_code(std::errc::no_such_file_or_directory);
    return fs::file_status(fs::file_type::not_found);
}

int confined_open(const char* path, int flags, ...) {
    if (!is_in_reach(path)) {
        errno = ENOENT;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return real_open(path, flags, mode);
}

} // namespace orrery::fuzz
