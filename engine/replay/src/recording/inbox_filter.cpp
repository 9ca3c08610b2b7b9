#include "recording/inbox_filter.hpp"

#include <orrery/app/log.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::replay {

std::optional<std::size_t> InboxFilter::admit(std::string_view name, std::uint64_t frame) {
    const std::span<const EventEntry> events = catalog_.events();
    const auto entry = std::ranges::find(events, name, &EventEntry::key);
    if (entry != events.end() && entry->type->lifecycle.copy) return entry - events.begin();
    if (refused_.contains(name)) return {};

    refused_.emplace(name);
    if (name.empty())
        log::warning("frame {}: {} cannot hold work that is given to Inbox::post; publish a registered event instead",
                     frame, keeper_);
    else
        log::warning("frame {}: {} cannot hold the event {}: {}", frame, keeper_, reflect::quote(name),
                     entry == events.end() ? "it is not registered with App::event" : "it cannot be copied");
    return {};
}

} // namespace orrery::replay
