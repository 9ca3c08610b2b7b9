#include <orrery/components/collider_3d.hpp>
#include <orrery/components/movable.hpp>
#include <orrery/components/rigid_body_3d.hpp>

namespace orrery {

void RigidBody3D::describe(reflect::Describe<RigidBody3D>& type) {
    type.category("Physics");
}

void Collider3D::describe(reflect::Describe<Collider3D>& type) {
    type.category("Physics");
}

void Movable::describe(reflect::Describe<Movable>& type) {
    type.category("Physics");
}

} // namespace orrery
