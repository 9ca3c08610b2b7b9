#pragma once

#include <cstdint>

namespace orrery {

enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

} // namespace orrery
