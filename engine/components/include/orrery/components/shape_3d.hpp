#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>

namespace orrery {

/// A shape that the engine can make itself. `Mesh` stands for the entity's model.
enum class Shape3D : std::uint8_t { Box, Sphere, Capsule, Cylinder, Plane, Mesh };

void describe(reflect::Describe<Shape3D>& type);

} // namespace orrery
