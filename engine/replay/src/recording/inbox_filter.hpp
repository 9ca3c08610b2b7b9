#pragma once

#include <orrery/app/catalog.hpp>

#include <optional>
#include <set>
#include <string>

namespace orrery::replay {

/// Picks out what can be kept of all that comes through an inbox, and warns once of each kind that cannot.
class InboxFilter {
public:
    /// `keeper` is how messages begin: "the recording".
    InboxFilter(const Catalog& catalog, std::string_view keeper) : catalog_(catalog), keeper_(keeper) {}

    /// For the name that FrameObserver::handed_in gets: the event's place in the catalog, or none.
    std::optional<std::size_t> admit(std::string_view name, std::uint64_t frame);

private:
    const Catalog& catalog_;
    std::string keeper_;
    std::set<std::string, std::less<>> refused_;
};

} // namespace orrery::replay
