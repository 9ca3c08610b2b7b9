#pragma once

#include "plane/feeler.hpp"

#include <orrery/components/character_controller.hpp>

namespace orrery::physics {

/// One step of one character: where it gets to, and what it meets on the way.
class Walk {
public:
    Walk(const Feeler& feeler, const CharacterController2D& controller, Point start);

    /// Goes along with a body, as far as others let it.
    void follow(Point motion, Handle carrier) { slide(motion, carrier); }
    /// Gets out of what has come into it.
    void make_room(float dt);
    /// Goes by the controller's velocity.
    void go(float dt);

    Point position() const { return position_; }
    const std::optional<Obstacle>& ground() const { return ground_; }
    int wall() const { return wall_; }
    bool ceiling() const { return ceiling_; }
    /// All that has stopped or turned it.
    std::span<const Obstacle> met() const { return std::span(met_).first(met_count_); }

private:
    /// Moves as far as is free, and takes that from `motion`.
    std::optional<Obstacle> advance(Point& motion, Handle carrier = no_body);
    void slide(Point motion, Handle carrier);
    void go_across(double distance);
    bool step_up(double distance);
    void go_up_or_down(double distance);
    void settle(double reach);
    bool is_walkable(Point normal) const { return normal.y >= least_ground_normal_; }
    /// For a character that is at `position`.
    bool is_ground(const Obstacle& obstacle, Point position) const;
    /// Whether it would find ground within that drop, if it slid off a corner that is too steep to stand on.
    bool leads_to_ground(const Obstacle& corner, Point position, double drop) const;

    const Feeler* feeler_;
    const CharacterController2D* controller_;
    double least_ground_normal_;
    /// The highest that it steps up. Even with no steps, a lip within its skin is no wall.
    double climb_;
    /// It stood, and does not ask to rise.
    bool is_held_;

    Point position_;
    std::optional<Obstacle> ground_;
    int wall_ = 0;
    bool ceiling_ = false;
    std::array<Obstacle, 8> met_{};
    std::size_t met_count_ = 0;
};

} // namespace orrery::physics
