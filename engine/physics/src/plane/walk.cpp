#include "plane/walk.hpp"

#include <glm/trigonometric.hpp>

namespace orrery::physics {
namespace {

/// How often one move may be turned aside.
constexpr int most_turns = 6;
/// A normal within this of an axis counts as on it.
constexpr double level = 0.02;

Point along_surface(Point motion, Point normal) {
    return motion - normal * glm::dot(motion, normal);
}

} // namespace

Walk::Walk(const Feeler& feeler, const CharacterController2D& controller, Point start)
    : feeler_(&feeler),
      controller_(&controller),
      least_ground_normal_(std::max(std::cos(glm::radians(double{controller.max_slope_deg})) - 1e-5, level)),
      climb_(std::max<double>(controller.step_height, feeler.skin())),
      is_held_(controller.grounded && controller.velocity.y <= 0),
      position_(start) {}

// A round foot on the corner of a ledge stands there, as a square one would, if the corner is no higher than a step.
bool Walk::is_ground(const Obstacle& obstacle, Point position) const {
    return is_walkable(obstacle.normal) || (is_walkable(obstacle.top) && obstacle.normal.y > level &&
                                            obstacle.point.y - feeler_->feet(position) <= controller_->step_height);
}

std::optional<Obstacle> Walk::advance(Point& motion, Handle carrier) {
    if (motion == Point(0)) return std::nullopt;
    const std::optional<Obstacle> obstacle = feeler_->first(position_, motion, carrier);
    const double share = obstacle ? obstacle->time : 1;
    position_ += motion * share;
    motion *= 1 - share;
    if (obstacle && carrier == no_body && met_count_ < met_.size()) met_[met_count_++] = *obstacle;
    return obstacle;
}

void Walk::slide(Point motion, Handle carrier) {
    const Point wanted = motion;
    for (int turn = 0; turn < most_turns && glm::dot(motion, wanted) > 0; ++turn)
        if (const auto obstacle = advance(motion, carrier)) motion = along_surface(motion, obstacle->normal);
}

// Each push is a move like any other, so that nothing is pushed through a wall.
void Walk::make_room(float dt) {
    for (int turn = 0; turn < most_turns; ++turn) {
        const std::optional<Obstacle> intruder = feeler_->intruder(position_, dt);
        if (!intruder) return;
        const Point normal = intruder->normal;
        const bool lifts = is_walkable(normal) && !controller_->top_down;
        slide((lifts ? Point(0, 1 / normal.y) : normal) * intruder->time, intruder->body);
    }
}

void Walk::go(float dt) {
    const Point wanted = Point(controller_->velocity) * double{dt};
    if (controller_->top_down) {
        slide(wanted, no_body);
        for (const Obstacle& obstacle : met())
            if (obstacle.normal.x * wanted.x < 0 && std::abs(obstacle.normal.x) > level) wall_ = wanted.x > 0 ? 1 : -1;
        return;
    }
    if (wanted.y > 0) go_up_or_down(wanted.y);
    go_across(wanted.x);
    if (wanted.y > 0) return;
    go_up_or_down(wanted.y);

    // One that has been put down within a skin of where it would stand needs no push to find the ground.
    const bool is_placed = !controller_->grounded && controller_->moved == Vec2(0);
    double reach = feeler_->skin() / (is_placed ? 1 : 4) + 4 * feeler_->slack();
    if (is_held_ && controller_->snap_to_ground > 0) {
        // However fast it runs down a slope, the snap is counted from where that would have taken it.
        const Point slope = controller_->ground_normal;
        reach += controller_->snap_to_ground + (is_walkable(slope) ? std::max(wanted.x * slope.x / slope.y, 0.0) : 0);
    }
    if (!ground_) settle(reach);
}

void Walk::go_across(double distance) {
    Point motion(distance, 0);
    for (int turn = 0; turn < most_turns; ++turn) {
        const std::size_t met_before = met_count_;
        const std::optional<Obstacle> obstacle = advance(motion);
        if (!obstacle) return;
        const Point normal = obstacle->normal;
        if (is_walkable(normal)) {
            motion.y = -motion.x * normal.x / normal.y;
        } else if (is_held_ && step_up(motion.x)) {
            met_count_ = met_before; // what it has stepped onto is not to be pushed away
            return;
        } else if (!is_held_ && normal.y < -level && normal.x * distance < 0) {
            motion = along_surface({motion.x, 0}, normal);
        } else {
            break;
        }
    }
    wall_ = distance > 0 ? 1 : -1;
}

bool Walk::step_up(double distance) {
    const auto free_share = [&](Point from, Point motion) {
        const std::optional<Obstacle> obstacle = feeler_->first(from, motion);
        return obstacle ? obstacle->time : 1;
    };
    const double lift = (climb_ + feeler_->slack()) * free_share(position_, {0, climb_ + feeler_->slack()});
    const Point raised = position_ + Point(0, lift);
    const double needed = std::max<double>(controller_->step_width, 4 * feeler_->slack());
    const double probe = std::max(std::abs(distance), needed);
    const double room = probe * free_share(raised, {std::copysign(probe, distance), 0});
    if (room < needed) return false;

    const Point ahead = raised + Point(std::copysign(std::min(room, std::abs(distance)), distance), 0);
    const Point down(0, -lift - 4 * feeler_->slack());
    const std::optional<Obstacle> tread = feeler_->first(ahead, down);
    if (!tread) return false;
    const Point landed = ahead + down * tread->time;
    const double floor = feeler_->feet(position_) - feeler_->skin();
    const bool is_on_corner = !is_walkable(tread->normal) || tread->top != tread->normal;
    if (!is_ground(*tread, landed) || (is_on_corner && tread->point.y - floor > climb_ + 2 * feeler_->slack()))
        return false;
    position_ = landed;
    return true;
}

void Walk::go_up_or_down(double distance) {
    Point motion(0, distance);
    for (int turn = 0; turn < most_turns; ++turn) {
        const std::optional<Obstacle> obstacle = advance(motion);
        if (!obstacle) return;
        const bool stops = distance > 0 ? is_walkable(-obstacle->normal) : is_ground(*obstacle, position_);
        motion = along_surface(motion, obstacle->normal);
        // Turned back, it is wedged between two steep sides.
        const bool is_wedged = motion.y * distance <= 0 || turn == most_turns - 1;
        if (!stops && !is_wedged) continue;
        if (distance > 0)
            ceiling_ = true;
        else
            ground_ = obstacle;
        return;
    }
}

// A round foot that goes down a step is on its corner for a while, where a square one would have snapped.
bool Walk::leads_to_ground(const Obstacle& corner, Point position, double drop) const {
    const auto is_tread = [&](const Obstacle& one) { return is_walkable(one.top) && one.normal.y > 0; };
    if (!is_held_ || !is_tread(corner)) return false;
    const std::optional<Obstacle> next = feeler_->first(position, Point(corner.normal.y / corner.normal.x, -1) * drop);
    return next && is_tread(*next);
}

void Walk::settle(double reach) {
    const std::optional<Obstacle> below = feeler_->first(position_, {0, -reach});
    if (!below) return;
    const Point landed = position_ - Point(0, reach * below->time);
    if (!is_ground(*below, landed) && !leads_to_ground(*below, landed, reach * (1 - below->time))) return;
    position_ = landed;
    ground_ = below;
}

} // namespace orrery::physics
