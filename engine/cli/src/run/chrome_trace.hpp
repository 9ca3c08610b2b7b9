#pragma once

#include <orrery/ecs/trace.hpp>

#include <set>
#include <string>
#include <vector>

namespace orrery::cli {

/// Collects a run's spans for chrome://tracing and Perfetto.
class ChromeTrace final : public Tracer {
public:
    /// Keeps an endless run's memory bounded, and the file within what the viewers open.
    static constexpr std::size_t max_spans = 1'000'000;

    void record(const TraceSpan& span) override;

    /// How many came after the limit was reached.
    std::uint64_t dropped() const { return dropped_; }
    std::string json() const;

private:
    std::string_view keep(std::string_view text);

    std::vector<TraceSpan> spans_;
    std::set<std::string, std::less<>> texts_;
    std::set<std::vector<std::string_view>> fusions_;
    std::uint64_t dropped_ = 0;
};

} // namespace orrery::cli
