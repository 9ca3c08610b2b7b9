#include <orrery/components/camera_3d.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/components/light_3d.hpp>
#include <orrery/components/mesh_3d.hpp>

namespace orrery {

void Mesh3D::describe(reflect::Describe<Mesh3D>& type) {
    type.category("Visuals");
    type.field(&Mesh3D::source).asset("model");
    type.field(&Mesh3D::texture_id).asset("image");
}

void Camera3D::describe(reflect::Describe<Camera3D>& type) {
    type.category("Camera");
}

void Light3D::describe(reflect::Describe<Light3D>& type) {
    type.category("Visuals");
}

void Debug::describe(reflect::Describe<Debug>& type) {
    type.doc("The switches that the built-in systems share.");
}

} // namespace orrery
