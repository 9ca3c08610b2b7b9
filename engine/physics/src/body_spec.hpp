// A body as plain data, in the game's lengths and in the world. It is the same for two dimensions and three.
#pragma once

#include "plane/figure.hpp"

#include <orrery/assets/model.hpp>
#include <orrery/components/body_type.hpp>
#include <orrery/components/shape_3d.hpp>
#include <orrery/ecs/entity.hpp>

#include <memory>

namespace orrery::physics {

/// A body's place in its Simulation. Small and dense, and reused once the body is gone.
using Handle = std::uint32_t;
inline constexpr Handle no_body = 0xFFFF'FFFF;

// Within these, products of sizes, masses and speeds stay clear of a float's ends.
inline constexpr float max_coordinate = 1e7F;
inline constexpr float min_size = 1e-4F;
inline constexpr float max_size = 1e5F;
inline constexpr float min_mass = 1e-9F;
inline constexpr float max_speed = 1e4F;
inline constexpr float max_spin = 500;

/// The least y of the normal of ground that a character stands on: a slope of 50 degrees.
inline constexpr float min_ground_normal = 0.6427F;
/// The same for the side of a one-way platform that holds.
inline constexpr float min_one_way_normal = 0.3F;

struct Pose {
    Vec3 position{0, 0, 0};
    Quat rotation{1, 0, 0, 0};

    bool operator==(const Pose&) const = default;
};

struct Twist {
    Vec3 linear{0, 0, 0};
    Vec3 angular{0, 0, 0};

    bool operator==(const Twist&) const = default;
};

struct Traits {
    BodyType type = BodyType::Static;
    float mass = 0; ///< with 0, from its size
    float friction = 0;
    float restitution = 0;
    float linear_damping = 0;
    float angular_damping = 0;
    float gravity_factor = 0;
    bool is_swept = true;
    bool can_sleep = true;
    bool can_turn = true;

    bool operator==(const Traits&) const = default;
};

struct ShapeSpec {
    enum class Kind : std::uint8_t {
        None,
        Box,          ///< `size` is the half extents
        Sphere,       ///< x is the radius
        Capsule,      ///< and y half the straight part
        Cylinder,     ///< likewise
        Plane,        ///< `size` is the normal
        Ellipsoid,    ///< the hull of a capsule of that `size`, which unlike a true one takes any `scale`
        OvalPrism,    ///< the same for a cylinder
        ModelHull,    ///< of `model` at `scale`
        ModelSurface, ///< likewise, and never dynamic
        Flat          ///< `figure`, which is every shape in 2D
    };
    struct Flat {
        Figure::Shared shared;

        bool operator==(const Flat& other) const { return Figure::are_equal(shared, other.shared); }
        static void describe(reflect::Describe<Flat>& type);
    };

    Kind kind = Kind::None;
    Vec3 size{0, 0, 0};
    Vec3 scale{1, 1, 1};
    std::shared_ptr<const Model> model;
    /// What a snapshot file finds the model by: its path or, with none, its shape.
    std::string model_source;
    Shape3D model_shape = Shape3D::Box;
    Flat figure;

    bool has_model() const { return kind == Kind::ModelHull || kind == Kind::ModelSurface; }
    bool operator==(const ShapeSpec&) const = default;
    static void describe(reflect::Describe<ShapeSpec>& type);
};

struct BodySpec {
    Entity entity;
    /// A body that this one is fixed to, and so does not touch.
    Entity carrier;
    Traits traits;
    ShapeSpec shape;
    bool sensor = false;
    /// It does not turn or bounce, and has friction only with ground.
    bool character = false;
    /// It is kinematic, and after each step it is put where it has walked to.
    bool walker = false;
    // Only in 2D.
    float density = 0;
    std::uint32_t membership = 0;
    std::uint32_t filter = 0;

    bool operator==(const BodySpec&) const = default;
};

/// Whether one carries the other, or a third carries both.
inline bool are_joined(const BodySpec& a, const BodySpec& b) {
    return (a.carrier ? a.carrier : a.entity) == (b.carrier ? b.carrier : b.entity) || a.carrier == b.entity ||
           b.carrier == a.entity;
}

} // namespace orrery::physics
