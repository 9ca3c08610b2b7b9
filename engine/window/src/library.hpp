#pragma once

#include <string>

namespace orrery::window {

/// GLFW's connection to the display. Throws an Error that names the cause if there is none, or if one is open.
class Library {
public:
    Library();
    Library(const Library&) = delete;
    ~Library();

    /// Why GLFW's last call failed.
    static std::string last_error();
    /// Whether an X server has said, since the last call, that a window does not exist.
    static bool window_was_missing();
};

} // namespace orrery::window
