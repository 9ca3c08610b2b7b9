// The components of the workloads.
#pragma once

#include <orrery/ecs/detail/hash.hpp>

#include <cstdint>
#include <cstring>

namespace bench {

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Health {
    float current, max;
};

inline constexpr float frame_dt = 1.0F / 60;

inline Position position_of(std::size_t i) {
    return {static_cast<float>(i % 1000), static_cast<float>(i % 77), 0};
}
inline Velocity velocity_of(std::size_t i) {
    return {1, static_cast<float>(i % 5), -2};
}

inline void move(Position& position, const Velocity& velocity, float dt) {
    position.x += velocity.x * dt;
    position.y += velocity.y * dt;
    position.z += velocity.z * dt;
}

/// Checksums are sums of these, so that the order of iteration does not show in them.
template <class T>
std::uint64_t digest(const T& value) {
    std::uint32_t words[sizeof(T) / 4];
    std::memcpy(words, &value, sizeof(T));
    std::uint64_t hash = 0;
    for (const std::uint32_t word : words) hash = orrery::detail::combine(hash, word);
    return hash;
}

template <class Range>
std::uint64_t digest_all(Range&& values) {
    std::uint64_t sum = 0;
    for (const auto& value : values) sum += digest(value);
    return sum;
}

} // namespace bench
