#pragma once

#include <cstdlib>
#include <filesystem>

namespace orrery::editor {

/// `orrery/NAME` in the folder that an XDG variable gives, or else in `in_home` under the home folder. Empty if neither
/// is known. The XDG specification has a relative path ignored.
inline std::filesystem::path in_user_folder(const char* variable, const char* in_home, const char* name) {
    using std::filesystem::path;
    if (const char* const set = std::getenv(variable); set && *set == '/') return path(set) / "orrery" / name;
    const char* const home = std::getenv("HOME");
    return home && *home == '/' ? path(home) / in_home / "orrery" / name : path();
}

} // namespace orrery::editor
