#pragma once

#include <cstdint>

namespace orrery {

/// Physics moves a Dynamic body, the game moves a Kinematic one, and a Static one stays.
enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

} // namespace orrery
