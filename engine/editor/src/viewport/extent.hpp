// Where entities are, and how much room their pictures take. All of it only reads, so a paused game may be asked.
#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/ecs/entity.hpp>

#include <optional>
#include <span>

namespace orrery {
class World;
}

namespace orrery::editor {

/// From the pixels of the game's screen to the part of the plane that its camera shows.
Mat4 screen_pose(const World& world);

/// A box in a space of its own.
struct Extent {
    Mat4 pose{1};
    Bounds box{};
    /// In the plane, a higher one is on top.
    std::int64_t layer = 0;
    /// A mesh's.
    std::shared_ptr<const Model> model{};

    /// In the world. Bits 0, 1 and 2 of the number choose the higher x, y and z.
    Vec3 corner(int number) const;
};

/// In the plane: of a sprite, a text, a map or a part of the UI. In space: of a mesh. None if it shows none of those.
std::optional<Extent> extent_of(const World& world, Entity entity, bool flat);

/// The upright box around those entities and their descendants. None if none has a place.
std::optional<Bounds> bounds_of(const World& world, std::span<const Entity> entities, bool flat);

} // namespace orrery::editor
