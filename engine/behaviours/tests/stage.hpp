#pragma once

#include "game.hpp"

#include <orrery/behaviours.hpp>
#include <orrery/components/material.hpp>

/// A game with the behaviours, and the entity that a test is about.
struct Stage : Game {
    Stage() { app.import(orrery::components_2d).import(orrery::behaviours); }

    /// Loads an entity of these components, and gives the problems.
    std::vector<std::string> try_add(const std::string& components) {
        const orrery::LoadResult loaded = load(R"({"entities": [{"components": {)" + components + "}}]}");
        if (loaded) entity = loaded.entities.at(0);
        return lines(loaded.diagnostics);
    }
    void add(const std::string& components) { EXPECT_THAT(try_add(components), testing::IsEmpty()); }
    void run(int frames, double dt = 1.0 / 60) {
        for (int frame = 0; frame < frames; ++frame) world.progress(dt);
    }

    template <class T>
    const T& the() const {
        return world.get<const T>(entity);
    }
    orrery::Vec2 at() const { return the<orrery::Transform>().position; }
    orrery::Vec2 velocity() const { return {the<orrery::Velocity>().x, the<orrery::Velocity>().y}; }

    orrery::Entity entity;
};

MATCHER_P2(is_at, x, y, "") {
    *result_listener << "which is " << arg.x << ", " << arg.y;
    return std::abs(arg.x - static_cast<double>(x)) < 1e-3 && std::abs(arg.y - static_cast<double>(y)) < 1e-3;
}
