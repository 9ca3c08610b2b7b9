// What the 2D cameras' systems share: which camera counts, and what it sees.
#pragma once

#include <orrery/components/camera_2d.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/view/picture_2d.hpp>

namespace orrery::view {

using Cameras2D = Query<Entity, const Camera2D>;

/// A resource: what the cameras keep for the picture alone. PictureBegin renews it.
struct Framing {
    /// The last frame's views with a target, for their memory.
    std::vector<View2D> spare_views;
    /// Offsets that stand in for those of these cameras.
    std::vector<std::pair<Entity, Vec2>> drawn_offsets;
};

/// The name of a field that makes the camera unusable, such as "camera.zoom"; empty if there is none.
std::string_view fault_of(const Camera2D& camera);
/// Whether `camera` has the better claim to a target than `other`.
bool outranks(Entity entity, const Camera2D& camera, Entity other_entity, const Camera2D& other);
/// The active camera of the screen, or null.
Entity screen_camera(Cameras2D cameras);

/// Sets all of the view but its target and its list, for a usable camera. With a pose that is not finite, or with no
/// camera, it shows the origin.
void frame(View2D& view, const Camera2D& camera, const Mat4& pose, Vec2 screen);
void frame(View2D& view, Vec2 screen);

} // namespace orrery::view
