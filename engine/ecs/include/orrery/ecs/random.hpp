#pragma once

#include <orrery/ecs/detail/hash.hpp>
#include <orrery/ecs/detail/param.hpp>

#include <cstdint>

namespace orrery {

/// A stream of random numbers (SplitMix64), the same on every machine.
///
/// As a system's parameter it is keyed by the world's seed, the frame, the system's name and, in a per-entity system,
/// the entity. So it depends on no thread, no order of rows and no other system.
class Random {
public:
    using result_type = std::uint64_t;

    explicit constexpr Random(std::uint64_t key) : state_(key) {}

    constexpr std::uint64_t operator()() { return detail::mix(state_ += detail::golden_ratio); }
    static constexpr std::uint64_t min() { return 0; }
    static constexpr std::uint64_t max() { return ~std::uint64_t{0}; }

    /// At least 0 and below 1.
    constexpr float unit() { return static_cast<float>((*this)() >> 40) * 0x1p-24F; }
    constexpr double unit_double() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }
    /// From `low` to `high`.
    constexpr float between(float low, float high) { return low + (high - low) * unit(); }
    /// One of the `count` numbers from 0, or 0 if there are none.
    constexpr std::uint32_t below(std::uint32_t count) {
        const std::uint64_t bits = (*this)();
        return static_cast<std::uint32_t>(((bits >> 32) * count + ((bits & 0xFFFF'FFFF) * count >> 32)) >> 32);
    }
    constexpr bool chance(double probability) { return unit_double() < probability; }

private:
    std::uint64_t state_;
};

/// As a system's parameter, gives each entity's stream to a function that loops over rows itself.
class RandomStreams {
public:
    explicit constexpr RandomStreams(std::uint64_t key) : key_(key) {}

    /// The stream that a per-entity system of the same name would get, from its start.
    constexpr Random of(Entity entity) const { return Random(detail::combine(key_, entity.bits())); }

private:
    std::uint64_t key_;
};

namespace detail {

struct RandomParam : SharedParam<void> {
    static constexpr bool isolated = true;
    static void* bind(Binder& binder) {
        binder.use_random();
        return nullptr;
    }
};

template <>
struct Param<Random> : RandomParam {
    static Random fetch(void*, const Call& call, Entity entity) { return RandomStreams(call.random_key).of(entity); }
};

template <>
struct Param<RandomStreams> : RandomParam {
    static RandomStreams fetch(void*, const Call& call, Entity) { return RandomStreams(call.random_key); }
};

} // namespace detail
} // namespace orrery
