// Random pipelines, each of which can be given to the scheduler or be run by plain loops that know nothing of it.
#pragma once

#include <orrery/ecs.hpp>

#include <array>
#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace orrery::test {

/// The components: 0 to 3 are in tables, and 4 is sparse.
template <int n>
struct Value {
    static constexpr Storage storage = n == 4 ? Storage::Sparse : Storage::Table;
    static constexpr int kind = n;
    std::uint64_t bits = 0;
};
inline constexpr int kinds = 5;

struct Link {
    Entity target;
};
struct Total {
    std::uint64_t bits = 0;
};

/// Delays threads at random, and counts how often two were at work together, and how often systems were fused.
class Probe final : public Tracer {
public:
    void record(const TraceSpan& span) override { fused_spans += !span.fused.empty(); }

    void visit(std::size_t system) {
        const std::uint64_t roll = detail::mix(rolls_.fetch_add(1, std::memory_order_relaxed));
        if (roll % 64 != 0) return;
        // Relaxed, so that the probe orders nothing and hides no race from ThreadSanitizer.
        const int in_system = busy_[system].fetch_add(1, std::memory_order_relaxed);
        const int in_all = all_busy_.fetch_add(1, std::memory_order_relaxed);
        if (in_system > 0)
            slices_overlapped.fetch_add(1, std::memory_order_relaxed);
        else if (in_all > 0)
            systems_overlapped.fetch_add(1, std::memory_order_relaxed);
        std::this_thread::sleep_for(std::chrono::microseconds(roll / 64 % 50));
        all_busy_.fetch_sub(1, std::memory_order_relaxed);
        busy_[system].fetch_sub(1, std::memory_order_relaxed);
    }

    int fused_spans = 0;
    std::atomic<int> systems_overlapped = 0;
    std::atomic<int> slices_overlapped = 0;

private:
    std::atomic<std::uint64_t> rolls_ = 0;
    std::atomic<int> all_busy_ = 0;
    std::array<std::atomic<int>, 64> busy_{};
};

/// What a plain run hands a system in place of the engine's parameters.
struct PlainRun {
    World& world;
    std::vector<std::function<void()>>& queue;
    RandomStreams random;
};

/// One system, in both forms.
struct Recipe {
    std::string name;
    Phase phase;
    bool flush_before = false;
    unsigned uses = 0;     ///< a bit for each kind of Value
    unsigned declares = 0; ///< those that its commands declare
    std::function<SystemBuilder(World&, const std::string& name, std::function<void()> visit)> add;
    std::function<void(const PlainRun&)> run_plainly;
};

std::vector<Recipe> random_recipes(Random& random);

} // namespace orrery::test
