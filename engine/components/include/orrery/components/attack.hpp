#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <vector>

namespace orrery {

/// Hits each Defense that the entity's CollisionShape begins to touch.
struct Attack {
    float damage = 10;
    /// If so, it hits only the first on its path.
    bool despawn_on_hit = true;
    /// Who fired it: never hit by it, and named as the killer. With none, that is the attacker itself.
    Entity source{};
    /// The defenders that it has hit and still touches.
    std::vector<Entity> touching{};

    static void describe(reflect::Describe<Attack>& type);
};

/// An event. Those of one frame come in the order in which they happened.
struct Hit {
    Entity attacker;
    Entity defender;
    /// The Attack's source, or else the attacker.
    Entity source;
    /// After armor.
    float damage = 0;
    /// Where the attacker was at that moment.
    Vec3 position{0, 0, 0};
};

} // namespace orrery
