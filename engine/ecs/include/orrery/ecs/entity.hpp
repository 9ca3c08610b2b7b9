#pragma once

#include <compare>
#include <cstdint>
#include <string_view> // std::hash

namespace orrery {

/// Names one entity for ever: once it is despawned, the handle stays dead however often its slot is reused.
/// The default value is null, and is never alive.
class Entity {
public:
    /// Set in the index of systems and phases, which take their ids from a range of their own.
    static constexpr std::uint32_t pipeline_bit = 0x8000'0000;

    constexpr Entity() = default;
    constexpr Entity(std::uint32_t index, std::uint32_t generation) : index_(index), generation_(generation) {}

    /// The slot. Small and dense, so it can index an array.
    constexpr std::uint32_t index() const { return index_; }
    /// How many entities had the slot before.
    constexpr std::uint32_t generation() const { return generation_; }
    /// Whether this is a system or a phase.
    constexpr bool in_pipeline() const { return (index_ & pipeline_bit) != 0; }

    /// The handle as one number, as dumps show it.
    constexpr std::uint64_t bits() const { return std::uint64_t{generation_} << 32 | index_; }
    static constexpr Entity from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    }

    /// Whether it is not null. Only the world knows whether it is alive.
    constexpr explicit operator bool() const { return index_ != 0; }
    friend constexpr auto operator<=>(Entity, Entity) = default;

private:
    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

} // namespace orrery

template <>
struct std::hash<orrery::Entity> {
    std::size_t operator()(orrery::Entity entity) const noexcept { return static_cast<std::size_t>(entity.bits()); }
};
