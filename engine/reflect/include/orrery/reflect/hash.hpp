#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>
#include <string_view>

namespace orrery::reflect {

/// A 64-bit hash of state, the same in every run. It tells states apart; it does not resist an attacker.
class Hasher {
public:
    /// Each step is one-to-one, so inputs that differ in a single word never collide.
    void add(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
        state_ ^= state_ >> 29;
        state_ = state_ * 0xBF58476D1CE4E5B9U + 1;
        state_ ^= state_ >> 32;
    }
    void add_text(std::string_view text);
    void add_value(const Value& value);
    /// Adds every bit of the object's state, hidden fields included; never padding, an address or a map's order.
    void add_object(const Type& type, const void* object);

    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0x243F6A8885A308D3U;
};

/// The hash of one object.
std::uint64_t hash(const Type& type, const void* object);

template <class T>
std::uint64_t hash(const T& object) {
    return hash(type_of<T>(), &object);
}

} // namespace orrery::reflect
