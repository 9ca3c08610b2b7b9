#pragma once

#include "simulation.hpp"

namespace orrery::physics {

/// What a character has come up against, in the world.
struct Obstacle {
    Handle body = no_body;
    /// The share of the move that is free.
    double time = 0;
    Point point{0, 0};
    /// Towards the character.
    Point normal{0, 1};
    /// At a corner, the normal of that edge of it which is more nearly a top; and else the same.
    Point top{0, 1};
};

/// Tells how far one body's figure can go, keeping its skin clear of all that is solid to it. It moves nothing.
class Feeler {
public:
    /// `nearby` is room to work in.
    Feeler(const Simulation& simulation, Handle body, float skin, bool drops_through, std::vector<Handle>& nearby);

    double skin() const { return skin_; }
    /// A move may take this much of the skin, so that rounding lets nothing catch on what it slides along.
    double slack() const { return slack_; }
    /// The lowest y of the figure, when the body is at a place.
    double feet(Point position) const { return position.y + lowest_; }

    /// With `carrier`, the body is being moved by that one, which is then no obstacle, and nor are loose things.
    std::optional<Obstacle> first(Point position, Point motion, Handle carrier = no_body) const;
    /// What is deepest in the skin and cannot be pushed away, with its depth as the `time`. `dt` is the step that has
    /// just moved the platforms.
    std::optional<Obstacle> intruder(Point position, float dt) const;

private:
    template <class Visit>
    void each_near(Point position, Point motion, const Visit& visit) const;

    const Simulation* simulation_;
    Handle body_;
    std::vector<Handle>* nearby_;
    Point x_axis_;
    double lowest_ = 0;
    double slack_;
    double skin_;
    bool drops_through_;
};

} // namespace orrery::physics
