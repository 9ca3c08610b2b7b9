#include <orrery/components/camera_2d.hpp>
#include <orrery/components/camera_follow.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/reflect/decoder.hpp>

#include <format>

namespace orrery {
namespace {

void load_camera(Camera2D& camera, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Camera2D>(), &camera, value);
    if (camera.target == white_texture || camera.target == circle_texture)
        decoder.error(value, std::format("the target {} is a built-in texture; expected another name", camera.target));
}

void load_follow(CameraFollow2D& follow, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<CameraFollow2D>(), &follow, value);
    if (follow.bounds && (follow.bounds->x > follow.bounds->z || follow.bounds->y > follow.bounds->w))
        decoder.error(value, "bounds has a min above its max; expected [min x, min y, max x, max y]");
}

} // namespace

void Camera2D::describe(reflect::Describe<Camera2D>& type) {
    type.category("Camera").doc("Shows the XY plane around its entity, on the screen or in a texture.");
    type.field(&Camera2D::zoom).range(1e-6).doc("Higher is closer.");
    type.field(&Camera2D::is_active).doc("Off, it draws nothing.");
    type.field(&Camera2D::priority).doc("The highest active camera draws, and among equals the first in the scene.");
    type.field(&Camera2D::viewport_width).range(1).doc("World units that it shows at zoom 1, fitted to the screen.");
    type.field(&Camera2D::viewport_height).range(1).doc("Likewise. A screen of another shape shows more.");
    type.field(&Camera2D::pixel_size).range(0).doc("Above 0, draws in square blocks of so many world units.");
    type.field(&Camera2D::integer_scale).doc("Shows a little more, so that a block or else a unit is whole pixels.");
    type.field(&Camera2D::offset).doc("From the entity to the middle of the view, along the world's axes.");
    type.field(&Camera2D::target)
        .asset("target")
        .doc("Draws a texture of this name, as large as the viewport, which sprites can show. Empty is the screen.");
    type.load([](auto&... arguments) { load_camera(arguments...); });
}

void CameraFollow2D::describe(reflect::Describe<CameraFollow2D>& type) {
    type.category("Camera").doc("Makes a 2D camera follow this entity.");
    type.field(&CameraFollow2D::smoothing).range(0, 1).doc("The share of the gap that closes in 1/60 s. 1 snaps.");
    type.field(&CameraFollow2D::offset).doc("From the entity to the point that the camera aims at.");
    type.field(&CameraFollow2D::dead_zone).range(0).doc("The full size of a box in which that point moves freely.");
    type.field(&CameraFollow2D::look_ahead).range(0).doc("Aims at where the entity will be in so many seconds.");
    type.field(&CameraFollow2D::look_ahead_max).range(0).doc("The farthest that it looks ahead.");
    type.field(&CameraFollow2D::look_ahead_smoothing).range(0, 1).doc("As smoothing, for a change of speed.");
    type.field(&CameraFollow2D::bounds).doc("Min x, min y, max x, max y: all that the view shows stays inside.");
    type.field(&CameraFollow2D::camera).doc("The camera to move. With none, the screen's active one.");
    type.field(&CameraFollow2D::snapping).hidden();
    type.field(&CameraFollow2D::trail).hidden();
    type.load([](auto&... arguments) { load_follow(arguments...); });
}

} // namespace orrery
