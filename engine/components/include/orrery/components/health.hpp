#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

#include <cstdint>
#include <string_view>

namespace orrery {

/// Only the system `Health` writes it. Others publish a HealthRequest.
struct Health {
    static constexpr std::string_view owner = "Health";

    float current = 100;
    float max = 100;
    /// The source of the damage that took it to 0.
    Entity killer{};

    static void describe(reflect::Describe<Health>& type);
};

/// An event that asks for a change of Health. The kinds share one type so that they keep their order.
struct HealthRequest {
    enum class Kind : std::uint8_t { Damage, Heal, Respawn };

    Kind kind = Kind::Damage;
    Entity target{};
    /// Anything that is not above 0 counts as 0.
    float amount = 0;
    Entity source{};

    static HealthRequest damage(Entity target, float amount, Entity source = {}) {
        return {Kind::Damage, target, amount, source};
    }
    /// Does nothing at health 0.
    static HealthRequest heal(Entity target, float amount) { return {Kind::Heal, target, amount}; }
    /// Brings the target back at full health, whether or not it is dead.
    static HealthRequest respawn(Entity target) { return {Kind::Respawn, target}; }
};

} // namespace orrery
