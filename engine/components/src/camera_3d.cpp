#include <orrery/components/camera_3d.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/type_of.hpp>

#include <format>

namespace orrery {
namespace {

void load_camera(Camera3D& camera, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Camera3D>(), &camera, value);
    if (camera.min_distance > camera.max_distance)
        decoder.error(value, std::format("min_distance ({}) is above max_distance ({})", camera.min_distance,
                                         camera.max_distance));
}

} // namespace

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

} // namespace orrery
