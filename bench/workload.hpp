#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// One round of one side. Lower is better, and both sides must agree on the checksum.
struct Sample {
    double value;
    std::uint64_t checksum;
};

using Side = std::function<Sample()>;

struct Sides {
    Side orrery;
    Side baseline;
};

struct Workload {
    std::string name;
    std::string_view unit;
    std::string_view baseline;
    double target; ///< for baseline / Orrery; 0 for a row that is only reported
    std::function<Sides()> prepare;
    /// Has malloc keep what is freed. Otherwise its thresholds decide which side pays for page faults, by luck.
    bool warm_memory = true;
    bool on_request = false; ///< left out unless it is named
};

using Workloads = std::vector<Workload>;

/// Adds a workload on a million entities, and on request as NAME_100k and NAME_10m, to show how it scales.
inline void add_at_three_sizes(Workloads& all, Workload workload, const std::function<Sides(std::size_t)>& prepare) {
    const std::string name = workload.name;
    for (const auto& [suffix, count] : {std::pair{"", 1'000'000}, {"_100k", 100'000}, {"_10m", 10'000'000}}) {
        workload.name = name + suffix;
        workload.prepare = [prepare, size = count] { return prepare(size); };
        all.push_back(workload);
        workload.target = 0;
        workload.on_request = true;
    }
}

/// Nanoseconds for each of `count` things that `work` does.
template <class F>
double time_each(std::size_t count, const F& work) {
    const auto begin = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - begin;
    return spent.count() / static_cast<double>(count);
}

/// Runs `work` in a child process, and copies that process's `result` back.
void run_isolated(const std::function<void()>& work, void* result, std::size_t size);

/// The result of `work`, from a child process, so that nothing it does to the allocator reaches what runs later.
template <class F>
auto isolated(const F& work) {
    decltype(work()) result{};
    run_isolated([&] { result = work(); }, &result, sizeof result);
    return result;
}

void add_iterate(Workloads& all);
void add_package(Workloads& all);
void add_frame(Workloads& all);
void add_tiny_systems(Workloads& all);
void add_create(Workloads& all);
void add_structure(Workloads& all);
void add_commands(Workloads& all);
void add_changes(Workloads& all);
void add_hierarchy(Workloads& all);
void add_compile(Workloads& all);
void add_snapshot(Workloads& all);
void add_hits(Workloads& all);
void add_scene_load(Workloads& all);
void add_physics(Workloads& all);
void add_sprites(Workloads& all);
void add_tilemap(Workloads& all);
void add_particles(Workloads& all);
void add_scripts(Workloads& all);

} // namespace bench
