#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/variant.hpp>

#include <optional>

namespace orrery {

/// `anchor` and `anchor_a` are local to the joint's entity, and `anchor_b` to its target. Angles, travel and speeds are
/// those of the entity as the target sees it. Forces are in kg·px/s², and torques in kg·px²/s².
namespace joint_2d {

struct Revolute {
    static constexpr std::string_view tag = "Revolute";
    Vec2 anchor{0, 0};
    Vec2 anchor_b{0, 0};
    std::optional<Vec2> limits{};
    float motor_speed = 0;
    float motor_max_torque = 0;

    static void describe(reflect::Describe<Revolute>& type);
};

struct Fixed {
    static constexpr std::string_view tag = "Fixed";
    Vec2 anchor_a{0, 0};
    Vec2 anchor_b{0, 0};

    static void describe(reflect::Describe<Fixed>& type);
};

struct Prismatic {
    static constexpr std::string_view tag = "Prismatic";
    Vec2 anchor{0, 0};
    Vec2 anchor_b{0, 0};
    Vec2 axis{1, 0};
    std::optional<Vec2> limits{};
    float motor_speed = 0;
    float motor_max_force = 0;

    static void describe(reflect::Describe<Prismatic>& type);
};

struct Rope {
    static constexpr std::string_view tag = "Rope";
    Vec2 anchor_a{0, 0};
    Vec2 anchor_b{0, 0};
    float max_distance = 0;

    static void describe(reflect::Describe<Rope>& type);
};

struct Spring {
    static constexpr std::string_view tag = "Spring";
    Vec2 anchor_a{0, 0};
    Vec2 anchor_b{0, 0};
    float rest_length = 0;
    float stiffness = 0;
    float damping = 0;

    static void describe(reflect::Describe<Spring>& type);
};

} // namespace joint_2d

using JointType2D =
    std::variant<joint_2d::Revolute, joint_2d::Fixed, joint_2d::Prismatic, joint_2d::Rope, joint_2d::Spring>;

/// Ties this entity's 2D body to another's. Physics removes it when it breaks, and when its target is despawned.
struct Joint2D {
    Entity target_entity{};
    JointType2D joint_type{};
    bool collide_connected = false;
    float break_force = 0;
    /// The entity's angle less the target's that counts as 0. With none, physics puts here what it first finds.
    std::optional<float> rest_angle{};

    static void describe(reflect::Describe<Joint2D>& type);
};

/// The anchors on the entity and on its target.
std::pair<Vec2, Vec2> anchors_of(const JointType2D& joint);

} // namespace orrery
