#pragma once

#include "workload.hpp"

#include <bit>

namespace bench {

/// What both sides of the `physics` workload step. The bodies are boxes and balls a metre wide.
struct PhysicsScene {
    static constexpr unsigned threads = 2;
    static constexpr int settling_frames = 100, frames = 2;
    static constexpr std::size_t kick_period = 25;
    static constexpr float kick = 1, wall_half = 40;

    struct Body {
        float x, y, z;
        bool is_box;
    };
    struct Wall {
        float x, y, z;
    };

    float gravity = 0;
    /// For `physics_2d`: all are held to the plane, and the time is milliseconds a frame.
    bool planar = false;
    std::vector<Wall> walls;
    std::vector<Body> bodies;

    /// Of `frames` steps.
    double time(const std::function<void()>& step) const {
        return time_each(frames * (planar ? 1'000'000 : bodies.size()), [&] {
            for (int frame = 0; frame < frames; ++frame) step();
        });
    }
    /// The checksum covers every bit of every position. In the plane, where the two sides find contacts differently, it
    /// counts the bodies that are still above the floor.
    std::uint64_t fold(std::uint64_t sum, float x, float y, float z) const {
        if (planar) return sum + (y > 0);
        for (const float number : {x, y, z}) sum = sum * 1'000'003 + std::bit_cast<std::uint32_t>(number);
        return sum;
    }
};

/// It has a file of its own, as Jolt needs options that Orrery's side must not have.
Side jolt_side(const PhysicsScene& scene);

} // namespace bench
