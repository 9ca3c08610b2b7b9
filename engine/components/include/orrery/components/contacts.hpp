#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

#include <vector>

namespace orrery {

/// Makes a CollisionShape report the other shapes that it touches, as a pickup or a trigger does.
struct Contacts {
    /// At the end of the latest frame, by rising id.
    std::vector<Entity> touching;

    static void describe(reflect::Describe<Contacts>& type);
};

/// An event: `entity`, which has Contacts, began to touch `other`.
struct ContactBegan {
    Entity entity;
    Entity other;
};

/// An event: that touch is over. `other` may have been despawned.
struct ContactEnded {
    Entity entity;
    Entity other;
};

} // namespace orrery
