// The icons that stand for entities which have a place and no picture.
#pragma once

#include <orrery/ecs/entity.hpp>

#include <cstdint>
#include <vector>

namespace orrery {
class World;
}

namespace orrery::editor {

struct Marker {
    Entity entity;
    const char* icon;
    std::uint32_t tint;
};

/// By its most telling component.
const char* icon_of(const World& world, Entity entity);

/// Linear in the world.
std::vector<Marker> find_markers(const World& world);

} // namespace orrery::editor
