// The part of a cascade that is compiled with its function.
#pragma once

#include <orrery/ecs/parent.hpp>

#include <cstddef>
#include <cstdint>

namespace orrery::detail {

/// What is known of an entity during one update, as bits.
enum CascadeVerdict : std::uint8_t {
    Unknown = 0,
    Stale = 1,   ///< it and all below it must be worked out
    Settled = 2, ///< it is worked out, or need not be
};

struct CascadeNode {
    const void* above;
    const void* local;
    void* global;
    std::uint32_t slot;
};

struct SweepCount {
    std::size_t done = 0;
    std::size_t left = 0; ///< those whose parents are not settled yet
};

/// Neighbouring rows of children.
struct CascadeRows {
    const Entity* entities;
    const Parent* parents;
    std::size_t begin;
    std::size_t end;
    std::uint8_t* verdicts; ///< by slot
    const void** globals;   ///< by slot, for the settled

    /// Settles each row whose parent is settled, and calls `work_out(row, above, global)` if either was stale.
    template <class GlobalOf, class WorkOut>
    [[gnu::always_inline]] SweepCount sweep(const GlobalOf& global_of, const WorkOut& work_out) const {
        const CascadeRows rows = *this; // a copy, which stores cannot be taken to change
        SweepCount count;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const std::uint32_t slot = rows.entities[row].index();
            const std::uint32_t parent = rows.parents[row].entity.index();
            const unsigned own = rows.verdicts[slot];
            const unsigned above = rows.verdicts[parent];
            if ((above & ~own & Settled) == 0) [[unlikely]] {
                count.left += (own & Settled) == 0;
                continue;
            }
            void* const global = global_of(row);
            rows.verdicts[slot] = static_cast<std::uint8_t>(own | above);
            rows.globals[slot] = global;
            if (((own | above) & Stale) == 0) continue;
            work_out(row, rows.globals[parent], global);
            ++count.done;
        }
        return count;
    }
};

/// A cascade's function, in two loops.
struct CascadeFunction {
    const void* combine;
    void (*on_nodes)(const void* combine, const CascadeNode* nodes, std::size_t count);
    /// For a table that has both columns.
    SweepCount (*on_rows)(const void* combine, const CascadeRows& rows, const void* locals, void* globals);
};

} // namespace orrery::detail
