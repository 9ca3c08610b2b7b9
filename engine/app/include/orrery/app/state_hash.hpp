#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery {

class App;

/// Goes up whenever the same state gets another hash, so that hashes that were written down are not held against it.
inline constexpr std::uint32_t state_hash_version = 1;

/// App::hash before its parts are put together, for telling where two states differ.
struct StateHash {
    enum class Kind : std::uint8_t { Component, Resource, Event };

    struct Part {
        Kind kind = Kind::Component;
        /// Good until the App registers more.
        std::string_view key;
        std::uint64_t value = 0;
    };

    /// Linear in the registered state. Throws Error while systems overlap.
    static StateHash of(const App& app);
    /// What App::hash gives.
    std::uint64_t whole() const;

    /// World::structure_hash
    std::uint64_t structure = 0;
    /// One for each registered component that some entity has, each such resource, and each such event with any unread.
    std::vector<Part> parts;
};

} // namespace orrery
