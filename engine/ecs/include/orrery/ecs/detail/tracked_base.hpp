// Tracked sets with the types erased.
#pragma once

#include <orrery/ecs/detail/query_state.hpp>

#include <span>
#include <string_view>

namespace orrery {
class Filter;
class Store;
} // namespace orrery

namespace orrery::detail {

class Tracker;

/// Copy-constructs a value.
using Copy = void (*)(void* to, const void* from);

struct TrackedType {
    void (*describe)(TermList&);
    /// For each field, how to keep its last value; null for one that has none, or cannot be copied.
    const Copy* copies;
};

enum class Report : std::uint8_t { Added, Changed, Removed, All };

/// One loop over one of a set's reports. Structural changes wait for its end, as for a query's.
class ReportLoop {
public:
    ReportLoop(Tracker& tracker, Report report);
    ReportLoop(const ReportLoop&) = delete;
    ReportLoop& operator=(const ReportLoop&) = delete;
    ~ReportLoop() noexcept(false);

    /// Rows are looked up so many at a time.
    static constexpr std::size_t most = 32;
    /// Gives the next entities, and for each a pointer for each field. Returns how many: 0 at the end.
    std::size_t next(Entity* entities, const void** fields);

private:
    Tracker* tracker_;
    Report report_;
    std::span<const Entity> entities_;
    std::size_t next_ = 0;
};

/// Throws if the set was released.
std::span<const Entity> reported(Tracker& tracker, Report report);
std::size_t tracked_size(const Tracker& tracker);
bool tracked_contains(const Tracker& tracker, Entity entity);
void set_filter(Tracker& tracker, const Filter& filter);

// For a set that no system owns.
Tracker* make_tracker(Store& store, const TrackedType& type, const Filter& filter, std::string_view name);
void apply_tracker(Tracker* tracker);
void save_tracker_as(Tracker* tracker, std::string_view key);
void release_tracker(Tracker* tracker);
bool tracker_released(const Tracker* tracker);
void destroy_tracker(Tracker* tracker) noexcept;
/// Throws for the null of a set that was moved from.
Tracker& require_tracker(Tracker* tracker);

} // namespace orrery::detail
