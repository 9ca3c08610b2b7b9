// What is under the mouse. Each is linear in the world, so ask at a click and not in each frame.
#pragma once

#include "viewport/lens.hpp"

#include <orrery/ecs/entity.hpp>

#include <vector>

namespace orrery {
class World;
}

namespace orrery::editor {

/// From front to back, after the markers that are within `reach` pixels. Meshes count by their triangles.
std::vector<Entity> entities_at(const World& world, const Lens& lens, Vec2 pixel, float reach);

/// Those that lie wholly between two corners, in any order.
std::vector<Entity> entities_within(const World& world, const Lens& lens, Vec2 corner, Vec2 other);

/// Where to put something new: on the mesh that is seen there, or else on the ground, or else in the air.
Vec3 place_at(const World& world, const Lens& lens, Vec2 pixel);

} // namespace orrery::editor
