#include <orrery/reflect/text.hpp>
#include <orrery/replay/replayer.hpp>

namespace orrery {

std::string Divergence::text() const {
    std::string where;
    const auto add = [&where](const std::string& more) { where += (where.empty() ? " in " : "; and in ") + more; };
    const auto add_keys = [&](const std::string& kind, const std::vector<std::string>& keys) {
        std::string list;
        for (const std::string& key : keys) list += (list.empty() ? " " : ", ") + reflect::quote(key);
        if (!keys.empty()) add("the " + kind + (keys.size() == 1 ? "" : "s") + list);
    };
    add_keys("component", components);
    add_keys("resource", resources);
    add_keys("unread event", events);
    if (structure) add("the entities that there are, their order, the clock, the seed or the pace of a system");
    if (threw) add(*threw ? "that it failed" : "that it did not fail");
    if (from_the_start) where += ". It does before its first system, so the game or its options have changed";
    return "frame " + std::to_string(frame) + " differs from the recording" + where;
}

} // namespace orrery
