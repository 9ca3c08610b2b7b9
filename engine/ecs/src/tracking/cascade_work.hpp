#pragma once

#include <orrery/ecs/cascade.hpp>

#include <array>
#include <vector>

namespace orrery::detail {

/// Where the values of one table component are. Hot loops keep a copy, which their stores cannot be taken to change.
class ValuePlaces {
public:
    ValuePlaces(const Database& database, const Component& component)
        : records_(database.entities().records()), firsts_(component.first_values.data()), size_(component.info.size) {}

    /// Null if the entity in that slot has none.
    std::byte* of(std::uint32_t slot) const {
        const Record record = records_[slot];
        std::byte* const first = firsts_[record.table];
        return first ? first + record.row * size_ : nullptr;
    }

private:
    const Record* records_;
    std::byte* const* firsts_;
    std::size_t size_;
};

/// Gathers the entities that a cascade must work out, parents first, and hands them to its function in groups.
class CascadeWork {
public:
    static constexpr std::size_t group_size = 64;

    CascadeWork(const Database& database, Component& global, const CascadeType& type);

    void start(const CascadeFunction& function);
    /// Whether anyone is to hear of the Globals that come out different. One log is the cascade's own.
    bool heard() const { return global_->logs.size() > 1; }
    /// Sweeps a table while nobody is. Returns how many rows it had to leave.
    std::size_t work_out(const CascadeRows& rows, const void* locals, void* globals);
    /// Room for a whole group. Fill some, and pass their number to `work_out`.
    CascadeNode* nodes() { return nodes_.data(); }
    void work_out(std::size_t count);
    /// Stands in for the Global of a child that has none yet.
    std::byte* lend_global(std::uint32_t slot);
    /// Queues the lent ones.
    void finish(CommandBuffer& commands);
    /// How many were worked out since the start.
    std::size_t done() const { return done_; }

private:
    void work_out_and_mark(std::size_t count);

    const Database* database_;
    Component* global_;
    const void* default_global_;
    CascadeFunction function_{};
    std::size_t done_ = 0;
    std::array<CascadeNode, group_size> nodes_{};
    std::vector<std::byte> before_;
    std::vector<std::pair<std::uint32_t, void*>> lent_;
    Arena lent_values_;
};

} // namespace orrery::detail
