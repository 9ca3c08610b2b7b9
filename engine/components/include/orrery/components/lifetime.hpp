#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>

namespace orrery {

/// What happens when a Lifetime runs out.
enum class OnExpire : std::uint8_t { Despawn };

/// Ends an entity in the frame where `remaining` reaches 0.
struct Lifetime {
    float remaining = 1;
    OnExpire on_expire = OnExpire::Despawn;
    /// The seconds counted off so far.
    double passed = 0;
    /// What rounding took from `remaining`: see seconds.hpp.
    float carry = 0;

    /// From 0 at the start to 1 at the end, for fading out.
    float share_passed() const { return remaining > 0 ? static_cast<float>(passed / (passed + remaining)) : 1; }

    static void describe(reflect::Describe<Lifetime>& type);
};

} // namespace orrery
