#include <orrery/app/app.hpp>
#include <orrery/components.hpp>
#include <orrery/components/camera_3d.hpp>
#include <orrery/components/collider_3d.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/components/light_3d.hpp>
#include <orrery/components/mesh_3d.hpp>
#include <orrery/components/movable.hpp>
#include <orrery/components/rigid_body_3d.hpp>

namespace orrery {

void components_3d(App& app) {
    app.import(core_components);
    app.component<Mesh3D>("mesh_3d");
    app.component<RigidBody3D>("rigid_body_3d");
    app.component<Collider3D>("collider_3d");
    app.component<Movable>("movable");
    app.component<Camera3D>("camera_3d");
    app.component<Light3D>("light_3d");
    app.resource<Debug>("debug");
}

} // namespace orrery
