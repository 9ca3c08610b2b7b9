#include <orrery/components/camera_3d.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/components/light_3d.hpp>
#include <orrery/components/mesh_3d.hpp>
#include <orrery/reflect/decoder.hpp>

#include <format>

namespace orrery {
namespace {

using reflect::Decoder;
using reflect::Value;

void load_mesh(Mesh3D& mesh, const Value& value, Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Mesh3D>(), &mesh, value);
    if (mesh.shape == Shape3D::Mesh && mesh.source.empty())
        decoder.error(value, "the shape mesh needs a source; expected a model file, or another shape");
}

void load_camera(Camera3D& camera, const Value& value, Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Camera3D>(), &camera, value);
    if (camera.min_distance > camera.max_distance)
        decoder.error(value, std::format("min_distance ({}) is above max_distance ({})", camera.min_distance,
                                         camera.max_distance));
}

void load_light(Light3D& light, const Value& value, Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Light3D>(), &light, value);
    if (light.type != Light3D::Type::Point && light.direction == Vec3(0))
        decoder.error(value, "direction is zero; expected the way that the light travels, such as [0, -1, 0]");
}

} // namespace

void Mesh3D::describe(reflect::Describe<Mesh3D>& type) {
    type.category("Visuals").doc("Draws a model file or, with no source, a shape.");
    type.field(&Mesh3D::source).asset("model").doc("A glTF or GLB file, drawn at its true size with its materials.");
    type.field(&Mesh3D::shape).doc("Drawn if there is no source, as large as the default collider of that shape.");
    type.field(&Mesh3D::color).doc("Multiplies the base colour.");
    type.field(&Mesh3D::texture_id).asset("image").doc("A PNG or JPEG file, in place of any base colour image.");
    type.field(&Mesh3D::unlit).doc("Shows the base colour as it is, whatever the lights.");
    type.field(&Mesh3D::metallic).range(0, 1).doc("Of a shape. A model has its own.");
    type.field(&Mesh3D::roughness).range(0, 1).doc("Of a shape. A model has its own.");
    type.field(&Mesh3D::texture_repeat).doc("How many times images repeat, across and down.");
    type.field(&Mesh3D::shown_in_first_person).doc("Whether a first-person camera on it or on an ancestor sees it.");
    type.load([](auto&... arguments) { load_mesh(arguments...); });
}

void describe(reflect::Describe<Camera3D::Mode>& type) {
    type.value("third_person", Camera3D::Mode::ThirdPerson).value("first_person", Camera3D::Mode::FirstPerson);
}

void Camera3D::describe(reflect::Describe<Camera3D>& type) {
    type.category("Camera").doc("Shows the world from behind its entity, or through its eyes.");
    type.field(&Camera3D::mode).doc("Tab switches it.");
    type.field(&Camera3D::yaw).doc("Degrees about the world's Y axis. At 0 it looks along -Z, and at 90 along -X.");
    type.field(&Camera3D::pitch).range(-90, 90).doc("Degrees that it looks down by. The view stays within 89.");
    type.field(&Camera3D::distance).range(0).doc("Metres from the entity, in third person.");
    type.field(&Camera3D::min_distance).range(0).doc("The nearest that scrolling goes. At most max_distance.");
    type.field(&Camera3D::max_distance).range(0).doc("The farthest that scrolling goes.");
    type.field(&Camera3D::zoom_speed).doc("Metres closer for each notch scrolled up.");
    type.field(&Camera3D::eye_height).doc("Metres above the entity, in first person.");
    type.field(&Camera3D::fov).range(1, 179).doc("The vertical field of view, in degrees.");
    type.field(&Camera3D::look_speed).doc("Degrees a second, by the keys or the right stick.");
    type.field(&Camera3D::mouse_sensitivity).doc("Degrees a pixel, while the cursor is locked.");
    type.field(&Camera3D::priority).doc("The highest is the active camera, and among equals the first in the scene.");
    type.load([](auto&... arguments) { load_camera(arguments...); });
}

void describe(reflect::Describe<Light3D::Type>& type) {
    using enum Light3D::Type;
    type.value("directional", Directional).value("point", Point).value("spot", Spot);
}

void Light3D::describe(reflect::Describe<Light3D>& type) {
    type.category("Visuals").doc("Shines from its entity. 64 shine at once, and a scene with none gets a default one.");
    type.field(&Light3D::type).doc("The brightest directional light casts the shadow.");
    type.field(&Light3D::color).doc("Its opacity is not used.");
    type.field(&Light3D::intensity).range(0).doc("Multiplies the colour.");
    type.field(&Light3D::direction).doc("The way that the light travels, turned with the entity. Any length but 0.");
    type.field(&Light3D::radius).range(0).doc("Metres that a point or spot light reaches, whatever the scale.");
    type.field(&Light3D::inner_angle)
        .range(0, 180)
        .doc("Degrees from a spot's middle to where it fades. At or above outer_angle, the edge is hard.");
    type.field(&Light3D::outer_angle).range(0, 180).doc("Degrees from a spot's middle to its edge.");
    type.load([](auto&... arguments) { load_light(arguments...); });
}

void AmbientLight3D::describe(reflect::Describe<AmbientLight3D>& type) {
    type.category("Visuals").doc("The light that comes from all around, in place of the default. Several add up.");
    type.field(&AmbientLight3D::sky_color).doc("Falls on what faces up.");
    type.field(&AmbientLight3D::ground_color).doc("Falls on what faces down.");
    type.field(&AmbientLight3D::intensity).range(0).doc("Multiplies both.");
}

void Debug::describe(reflect::Describe<Debug>& type) {
    type.doc("The switches that the built-in systems share.");
    type.field(&Debug::enabled).doc("Shows the overlay and the wireframes. F3 flips it.");
    type.field(&Debug::free_camera).doc("Whether the free camera has the view. It needs `enabled`.");
    type.field(&Debug::cursor_locked).doc("Whether the mouse turns the camera. Escape flips it.");
    type.field(&Debug::wireframes).transient();
    type.computed("wireframes", [](const Debug& self) { return self.wireframes; }).doc("Colliders outlined now.");
}

} // namespace orrery
