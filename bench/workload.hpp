#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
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
    std::string_view name;
    std::string_view unit;
    std::string_view baseline;
    double target; ///< for baseline / Orrery; 0 for a row that is only reported
    std::function<Sides()> prepare;
};

using Workloads = std::vector<Workload>;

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
void add_frame(Workloads& all);
void add_create(Workloads& all);

} // namespace bench
