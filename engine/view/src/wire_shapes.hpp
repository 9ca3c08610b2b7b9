#pragma once

#include <orrery/assets/model.hpp>

namespace orrery::view {

/// The pieces of colliders' outlines, of few enough lines to read. Each reaches 1 from its origin.
enum class Wire : std::uint8_t {
    Box,
    Sphere,
    Cylinder,
    Dome, ///< the upper half of a sphere
};

inline constexpr std::size_t wire_count = 4;

Model make_wire(Wire wire);

} // namespace orrery::view
