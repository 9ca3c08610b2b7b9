#pragma once

#include "archive/bytes.hpp"

#include <orrery/app/state_hash.hpp>

#include <vector>

namespace orrery {
struct Divergence;
}

namespace orrery::replay {

/// The parts of a state's hash from frame to frame. An entry has only those that changed, 32 bits of each: they just
/// put names to a difference that the whole hash has found.
class HashLedger {
public:
    void write(const StateHash& hash, Output& out);
    /// Takes in the next entry. Throws Unreadable.
    void read(Input& in);
    /// Lists the parts in which `hash` is not as the last entry left them.
    void compare(const StateHash& hash, Divergence& divergence);

private:
    struct Part {
        StateHash::Kind kind;
        std::string key;
        std::uint32_t value;
    };

    /// Its values in the order of `parts_`, which gets any that are new.
    std::vector<std::uint32_t> line_up(const StateHash& hash);

    /// The first is the structure.
    std::vector<Part> parts_{Part{}};
    std::size_t named_ = 1;
};

} // namespace orrery::replay
