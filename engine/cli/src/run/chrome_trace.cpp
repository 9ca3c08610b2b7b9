#include "run/chrome_trace.hpp"

#include <orrery/scene/json.hpp>

#include <algorithm>

namespace orrery::cli {

using reflect::Value;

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

    std::vector<std::string_view> fused(span.fused.size());
    std::ranges::transform(span.fused, fused.begin(), [this](std::string_view name) { return keep(name); });
    spans_.back().fused = *fusions_.insert(std::move(fused)).first;
}

std::string ChromeTrace::json() const {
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
             {"args", Value::Members{{"frame", span.frame}, {"rows", span.rows}, {"fused", !span.fused.empty()}}}});
        // Marks and not spans: how the time divides is not known, and a viewer's totals must not count it twice.
        for (const std::string_view name : span.fused)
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
