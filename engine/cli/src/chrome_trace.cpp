#include "chrome_trace.hpp"

#include <orrery/ecs/world.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>

namespace orrery::cli {
namespace {

using reflect::Value;

/// The names in "A + B". A system's own name may hold a plus too, so the longest that the world knows comes first.
std::vector<std::string_view> fused_names(std::string_view joined, const World& world) {
    constexpr std::string_view plus = " + ";
    std::vector<std::string_view> names;
    while (names.empty() || !world.find_system(joined)) {
        std::size_t end = joined.find(plus);
        if (end == std::string_view::npos) break;
        for (std::size_t at = end; at != std::string_view::npos; at = joined.find(plus, at + 1))
            if (world.find_system(joined.substr(0, at))) end = at;
        names.push_back(joined.substr(0, end));
        joined.remove_prefix(end + plus.size());
    }
    names.push_back(joined);
    return names;
}

} // namespace

std::string_view ChromeTrace::keep(std::string_view text) {
    const auto known = texts_.find(text);
    return known != texts_.end() ? *known : *texts_.emplace(text).first;
}

void ChromeTrace::record(const TraceSpan& span) {
    if (spans_.size() == max_spans) {
        ++dropped_;
        return;
    }
    spans_.push_back(span);
    spans_.back().name = keep(span.name);
    spans_.back().phase = keep(span.phase);
}

std::string ChromeTrace::json(const World& world) const {
    std::string out = R"({"displayTimeUnit": "ns", "traceEvents": [)";
    const auto add = [&](Value::Members event) {
        out += (out.back() == '[' ? "\n" : ",\n") + to_json(std::move(event), 0);
    };
    const auto microseconds = [](std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; };

    std::int64_t start = INT64_MAX;
    std::set<unsigned> threads;
    for (const TraceSpan& span : spans_) {
        start = std::min(start, span.begin);
        threads.insert(span.thread);
    }
    for (const unsigned thread : threads)
        add({{"name", "thread_name"},
             {"ph", "M"},
             {"pid", 1},
             {"tid", thread},
             {"args", Value::Members{{"name", thread == 0 ? "main" : "worker " + std::to_string(thread)}}}});
    for (const TraceSpan& span : spans_) {
        add({{"name", span.name},
             {"cat", span.phase},
             {"ph", "X"},
             {"ts", microseconds(span.begin - start)},
             {"dur", microseconds(span.end - span.begin)},
             {"pid", 1},
             {"tid", span.thread},
             {"args", Value::Members{{"frame", span.frame}, {"rows", span.rows}, {"fused", span.fused}}}});
        if (!span.fused) continue;
        // Marks and not spans: how the time divides is not known, and a viewer's totals must not count it twice.
        for (const std::string_view name : fused_names(span.name, world))
            add({{"name", name},
                 {"cat", span.phase},
                 {"ph", "i"},
                 {"s", "t"},
                 {"ts", microseconds(span.begin - start)},
                 {"pid", 1},
                 {"tid", span.thread},
                 {"args", Value::Members{{"frame", span.frame}, {"fused_in", span.name}}}});
    }
    out += "\n]}\n";
    return out;
}

} // namespace orrery::cli
