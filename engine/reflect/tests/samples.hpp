#pragma once

#include <orrery/reflect.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <unordered_map>

namespace samples {

using orrery::reflect::Describe;
using orrery::reflect::Value;

inline Value object(Value::Members members) {
    return members;
}

inline Value list(Value::List items) {
    return items;
}

struct Health {
    float current = 100, max = 100;
};

enum class Mode : std::int8_t { Back = -1, Walk, Run, Fly = 100 };

struct Everything {
    bool flag = true;
    std::int8_t tiny = -3;
    std::uint64_t huge = 0;
    double precise = 0.5;
    std::string label = "none";
    Mode mode = Mode::Walk;
    Health health;
    std::vector<Health> party;
    std::array<int, 2> pair{1, 2};
    short raw[3] = {4, 5, 6};
    std::optional<float> limit;
    std::unordered_map<std::string, Health> by_name;
    Value anything;
};

struct Engine {
    float power = 0.05F;
    int revs = 0;
    int wear = 0;
    const char* cache = nullptr;

    static void describe(Describe<Engine>& type) {
        type.doc("Drives.").category("Vehicles");
        type.field(&Engine::power).rename("throttle").formerly("gas").range(0, 0.1).doc("How open.");
        type.field(&Engine::revs).reported();
        type.field(&Engine::wear).hidden();
        type.field(&Engine::cache).transient();
        type.computed(
            "rpm", [](const Engine& self) { return self.revs * 60; },
            [](Engine& self, int rpm) { self.revs = rpm / 60; });
    }
};

} // namespace samples
