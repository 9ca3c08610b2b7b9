#pragma once

#include <orrery/ecs/detail/param.hpp>

#include <cstdint>

namespace orrery {

/// The simulated clock. Every world has it as a resource.
struct Time {
    std::uint64_t frame = 0;       ///< counts from 1
    float dt = 0;                  ///< this frame's length after scaling; in FixedUpdate, the step
    float unscaled_dt = 0;         ///< this frame's length as given to `progress()`
    double elapsed = 0;            ///< simulated seconds, this frame included
    std::uint64_t fixed_steps = 0; ///< how many have begun
    double fixed_remainder = 0;    ///< seconds that wait for the next fixed step
    bool in_fixed_step = false;    ///< while FixedUpdate, or a phase that depends on it, runs
};

/// How frames turn into simulated time. Every world has it as a resource, and reads it as a frame begins.
struct TimeSettings {
    double scale = 1;
    bool paused = false; ///< systems still run, with a dt of 0
    double fixed_step = 1.0 / 60;
    std::uint32_t max_fixed_steps = 4; ///< in one frame; time beyond them is dropped
};

/// As a system's parameter, the simulated seconds since it last ran: the frame's length, the step in FixedUpdate, or
/// more if an interval or a condition held it back. Time while it was disabled or matched nothing does not count.
struct Dt {
    double seconds;

    operator float() const { return static_cast<float>(seconds); }

    // A vector library's operators are templates, and would not make the conversion.
    template <class V>
        requires(std::is_class_v<V> && !std::is_same_v<V, Dt>)
    friend auto operator*(const V& value, Dt dt) {
        return value * static_cast<float>(dt);
    }
    template <class V>
        requires(std::is_class_v<V> && !std::is_same_v<V, Dt>)
    friend auto operator*(Dt dt, const V& value) {
        return static_cast<float>(dt) * value;
    }
    template <class V>
        requires(std::is_class_v<V> && !std::is_same_v<V, Dt>)
    friend auto operator/(const V& value, Dt dt) {
        return value / static_cast<float>(dt);
    }
};

template <>
struct detail::Param<Dt> : SharedParam<void> {
    static constexpr bool isolated = true;
    static Dt fetch(void*, const Call& call, Entity) { return {call.dt}; }
};

} // namespace orrery
