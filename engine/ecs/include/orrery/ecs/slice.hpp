#pragma once

#include <orrery/ecs/detail/query_state.hpp>

#include <span>
#include <string>
#include <vector>

namespace orrery {

/// The rows that one call of a per-table system covers: a whole table, unless the system is multi_threaded or a sparse
/// component picks among the rows.
class Slice {
public:
    explicit Slice(const detail::Run& run) : run_(&run) {}

    /// Never 0.
    std::size_t size() const { return run_->end - run_->begin; }
    /// Where in the table the rows begin.
    std::size_t first_row() const { return run_->begin; }
    std::span<const Entity> entities() const { return {run_->entities + run_->begin, size()}; }

    /// The table's components, by rising id.
    std::vector<ComponentId> components() const;
    /// Their names, such as "[Position, Velocity]".
    std::string table_name() const;

protected:
    const detail::Run& run() const { return *run_; }

private:
    const detail::Run* run_;
};

/// As a per-table system's parameter, an optional component: empty where the table has none.
template <class T>
struct OptionalSpan : std::span<T> {
    using std::span<T>::span;
};

} // namespace orrery
