#pragma once

#include "pipeline/failure.hpp"
#include "pipeline/system.hpp"

#include <span>
#include <string>
#include <vector>

namespace orrery::detail {

/// The most systems that are fused into one task.
inline constexpr std::size_t max_fused = 32;

/// What the scheduler runs as a unit: one system, or neighbours that may be fused.
///
/// Fused systems take turns on small blocks of rows, so that each block comes from memory once for them all. For any
/// one row they still run in order, and no row sees another, so the result is that of running them one by one.
class Task {
public:
    explicit Task(std::vector<System*> systems);

    std::span<System* const> systems() const { return systems_; }

    /// The whole of a run, on the main thread.
    Failure run(const Pass& pass);

    // Or in parts: `start`, and if that says so `split` and every slice once, and in any case `finish`.

    /// Whether any of the systems is to run. One that fails to start ends the task before it.
    bool start(const Pass& pass, Failure& failure);
    /// Of all the tables in which a started system has rows.
    std::size_t rows() const { return rows_; }
    void split(std::uint32_t slices);
    /// After an exception, the systems before that one go on to the slice's end. `gate` makes spawns wait their turn.
    Failure run_slice(const Pass& pass, unsigned thread, std::uint32_t slice, IdGate* gate) const;
    /// `failed` is the first system that threw, if any.
    void finish(const System* failed);

private:
    class Slice;

    bool start_systems(const Pass& pass, Failure& failure);
    bool outgrows_cache(const Pass& pass) const;
    void find_tables();
    void plan_blocks(const Pass& pass);

    std::vector<System*> systems_;
    std::vector<const Component*> components_; // those of their own rows
    std::size_t row_bytes_ = 0;

    // During a run
    std::vector<System*> started_;
    std::vector<const Table*> tables_; // by rising id
    std::size_t rows_ = 0;
    std::uint32_t slices_ = 1;
    std::uint32_t block_rows_ = 0; // 0 unless fused
};

} // namespace orrery::detail
