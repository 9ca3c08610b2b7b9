#pragma once

#include <orrery/app/key.hpp>

namespace orrery::window {

/// From GLFW's numbers. Nothing for one that has no Key.
std::optional<Key> keyboard_key(int code);
std::optional<Key> mouse_key(int button);

} // namespace orrery::window
