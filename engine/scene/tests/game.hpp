#pragma once

#include <orrery/gameplay.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene.hpp>

#include <gmock/gmock.h>

#include <map>

struct Waypoint {
    orrery::Vec2 at{0, 0};
    orrery::Entity guard;
};

/// Has references in each kind of container.
struct Patrol {
    orrery::Entity leader;
    std::vector<Waypoint> route;
    std::map<std::string, orrery::Entity> friends;
    std::optional<std::int16_t> laps;
    std::array<double, 2> pauses{};
};

/// The built-in components and Patrol, with text in place of files.
struct Game {
    Game() { app.import(orrery::gameplay).import(orrery::scene_components).component<Patrol>("patrol"); }

    orrery::LoadResult load(std::string text, orrery::LoadOptions options = {}) {
        return load_scene(app, orrery::JsonDocument::parse(std::move(text), "s").value(), options);
    }

    orrery::App app;
    orrery::World& world = app.world();
};

inline std::vector<std::string> lines(const orrery::Diagnostics& diagnostics) {
    std::vector<std::string> out;
    out.reserve(diagnostics.size());
    for (const orrery::Diagnostic& diagnostic : diagnostics) out.push_back(diagnostic.text());
    return out;
}

inline orrery::reflect::Value parse(std::string text) {
    orrery::Diagnostics problems;
    orrery::reflect::Value value = orrery::JsonDocument::parse(std::move(text), "s").value().read(problems);
    EXPECT_THAT(lines(problems), testing::IsEmpty());
    return value;
}
