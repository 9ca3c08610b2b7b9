#pragma once

#include <orrery/ecs.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <string>
#include <vector>

namespace orrery::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct A {
    int value = 0;
};
struct B {
    int value = 0;
};
struct C {
    int value = 0;
};
struct Tag {};
struct Sparse {
    static constexpr Storage storage = Storage::Sparse;
    int value = 0;
};
struct SparseTag {
    static constexpr Storage storage = Storage::Sparse;
};

/// Move-only, and counts how many there are.
template <Storage where>
struct CountedIn {
    static constexpr Storage storage = where;
    static inline std::atomic<int> live = 0;

    explicit CountedIn(int initial = 0) : value(initial) { ++live; }
    CountedIn(CountedIn&& other) noexcept : value(other.value) { ++live; }
    CountedIn& operator=(CountedIn&&) = delete;
    ~CountedIn() { --live; }

    int value;
};
using Counted = CountedIn<Storage::Table>;
using SparseCounted = CountedIn<Storage::Sparse>;

/// The message of the Error that `action` throws.
template <class F>
std::string error_of(const F& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

/// A world whose systems write their names down as they run.
class Recorded : public ::testing::Test {
protected:
    SystemBuilder add(const std::string& name) {
        return world.system(name, [this, name] { calls += (calls.empty() ? "" : " ") + name; });
    }
    /// The names of the systems that run in the next frame.
    std::string frame(double dt = 1.0 / 60) {
        calls.clear();
        world.progress(dt);
        return calls;
    }

    World world;
    std::string calls;
};

} // namespace orrery::test
