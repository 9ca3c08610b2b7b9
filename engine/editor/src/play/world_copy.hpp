#pragma once

#include "play/value_sheet.hpp"

namespace orrery::editor {

/// A copy of some kinds of component throughout a world, for finding what has changed since. Linear in their values.
class WorldCopy {
public:
    WorldCopy(World& world, std::span<const ComponentView> components);

    /// A sheet each of the entities that were spawned and despawned, and one for each component that has changed in the
    /// others. None is empty. Changes to the entities `except`, which are sorted, are left out.
    std::vector<ValueSheet> changes(World& world, std::span<const Entity> except = {}) const;

private:
    struct Held {
        ComponentView component;
        std::vector<Entity> entities; // sorted
        ValueCopies values;

        const void* of(Entity entity) const;
    };

    std::string former_label(Entity entity) const;

    std::vector<Entity> entities_; // sorted
    std::vector<Held> held_;
};

} // namespace orrery::editor
