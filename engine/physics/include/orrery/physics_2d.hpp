// Rigid bodies in the XY plane, in pixels, kilograms and seconds.
#pragma once

#include <orrery/components/character_controller.hpp>
#include <orrery/components/collider_2d.hpp>
#include <orrery/components/joint_2d.hpp>
#include <orrery/components/rigid_body_2d.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/physics/events.hpp>
#include <orrery/physics/queries.hpp>
#include <orrery/physics/queries_2d.hpp>

#include <memory>

namespace orrery {

class App;

/// The resource `physics_2d`. A change takes effect at the next step, and wakes every body.
struct Physics2DSettings {
    /// In pixels a second squared. With none, the project's.
    std::optional<Vec2> gravity{};

    static void describe(reflect::Describe<Physics2DSettings>& type);
};

/// An event: a joint bore more than its `break_force`. The entity loses its Joint2D.
struct JointBroke {
    Entity entity;
    Entity target;
    float force = 0;
};

/// The resource that holds the 2D bodies, as of the last step or load. Any number of systems, multi_threaded ones too,
/// may ask it at once as `Res<const Physics2D>`. A query with a flawed shape, with no direction, or with numbers that
/// are not finite finds nothing.
class Physics2D {
public:
    Physics2D();
    Physics2D(const Physics2D&) = delete;
    ~Physics2D();

    /// The nearest collider along the ray, and of equally near ones that with the lowest id. A ray that begins inside
    /// one hits it at once.
    std::optional<Hit2D> cast_ray(const Ray2D& ray, const Filter2D& filter = {}) const;
    /// The same for a shape, turned by `angle`, whose origin moves along the ray.
    std::optional<Hit2D> cast_shape(const Shape2D& shape, float angle, const Ray2D& ray,
                                    const Filter2D& filter = {}) const;
    /// Those that the shape touches there, by rising id. A circle of radius 0 is a point.
    std::vector<Entity> overlaps(const Shape2D& shape, float angle, Vec2 position, const Filter2D& filter = {}) const;
    /// False for a body that is static or asleep, and for an entity that has none.
    bool is_awake(Entity entity) const;
    PhysicsCounts counts() const;

private:
    friend struct Physics2DSystem;
    struct State;
    std::unique_ptr<State> state_;
};

/// `Physics2D`, in the phase `PhysicsStep`, after each run of FixedUpdate: takes in what the game changed, steps,
/// writes back the bodies that moved, and walks the characters. It also runs after a load, without stepping, so that
/// queries hit at once. `PhysicsPrepare2D`, after OnUpdate, notes which kinematic bodies the frame has moved.
void physics_2d(App& app);

} // namespace orrery
