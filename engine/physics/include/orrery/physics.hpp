// Rigid bodies, in metres, kilograms and seconds.
#pragma once

#include <orrery/components/collider_3d.hpp>
#include <orrery/components/movable.hpp>
#include <orrery/components/rigid_body_3d.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/physics/events.hpp>
#include <orrery/physics/queries.hpp>

#include <memory>

namespace orrery {

class App;

/// The resource `physics_3d`. A change takes effect at the next step, and wakes every body.
struct Physics3DSettings {
    Vec3 gravity{0, -9.81F, 0};

    static void describe(reflect::Describe<Physics3DSettings>& type);
};

/// The resource that holds the bodies, as of the last step or load. Any number of systems, multi_threaded ones too, may
/// ask it at once as `Res<const Physics3D>`.
class Physics3D {
public:
    Physics3D();
    Physics3D(const Physics3D&) = delete;
    ~Physics3D();

    /// The nearest collider along the ray, and of equally near ones that with the lowest id. A ray that begins inside a
    /// convex one hits it at once. One with no direction, or with numbers that are not finite, hits nothing.
    std::optional<Hit3D> cast_ray(const Ray3D& ray) const;
    /// False for a body that is static or asleep, and for an entity that has none.
    bool is_awake(Entity entity) const;
    PhysicsCounts counts() const;

private:
    friend struct Physics3DSystem;
    struct State;
    std::unique_ptr<State> state_;
};

/// `Physics`, in the phase `PhysicsStep`, after each run of FixedUpdate: takes in what the game changed, steps, and
/// writes back the bodies that moved. It also runs after a load, without stepping, so that rays hit at once.
/// `PhysicsPrepare`, after OnUpdate, notes which kinematic bodies the frame has moved.
void physics_3d(App& app);

} // namespace orrery
