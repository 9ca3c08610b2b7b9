#pragma once

#include <orrery/components/math.hpp>

#include <optional>

namespace orrery {

/// Swings the position about a centre, by amplitude × sin(2π × frequency × elapsed + phase) on each axis.
struct Oscillator {
    Vec2 amplitude{0, 0};
    Vec2 frequency{1, 1};
    Vec2 phase{0, 0};
    float elapsed = 0;
    /// With none, where the entity starts. Whatever else moves the entity moves this along.
    std::optional<Vec2> center{};
    /// Where the last frame left the entity.
    std::optional<Vec2> left_at{};
    /// What rounding took from `elapsed`: see seconds.hpp.
    float carry = 0;

    static void describe(reflect::Describe<Oscillator>& type);
};

} // namespace orrery
