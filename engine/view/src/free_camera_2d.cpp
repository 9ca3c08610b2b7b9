#include "framing.hpp"
#include "look.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

#include <algorithm>
#include <climits>
#include <cmath>

namespace orrery {
namespace {

constexpr float pixels_a_second = 600;
constexpr float doublings_a_second = 1.5F;
constexpr float doublings_a_notch = 0.25F;

/// A resource that is neither dumped nor hashed.
struct Roaming {
    bool on = false;
    Vec2 centre{0, 0};
    float rotation = 0;
    float pixels_per_unit = 1;

    static void describe(reflect::Describe<Roaming>& type) {
        type.restored([](Roaming& self) {
            if (!finite(self.centre, self.rotation, self.pixels_per_unit))
                throw Error("the free camera's numbers must be finite");
        });
    }
};

void steer(Roaming& roaming, View2D& view, const Input& input, float dt) {
    const float doublings =
        view::key_axis(input, Key::Q, Key::E) * doublings_a_second * dt + input.scroll() * doublings_a_notch;
    roaming.pixels_per_unit = std::clamp(roaming.pixels_per_unit * std::exp2(doublings), 1e-6F, 1e6F);
    view.centre = roaming.centre;
    view.rotation = roaming.rotation;
    view.pixels_per_unit = roaming.pixels_per_unit;
    view.pixel_size = 1;

    Vec2 way(view::key_axis(input, Key::A, Key::D) + input.axis(PadAxis::LeftX),
             view::key_axis(input, Key::W, Key::S) + input.axis(PadAxis::LeftY));
    if (way == Vec2(0)) return;
    if (glm::length(way) > 1) way = glm::normalize(way);
    if (const Vec2 centre = view.to_world(view.size / 2.F + way * pixels_a_second * dt); finite(centre))
        view.centre = roaming.centre = centre;
}

void outline(View2D& view, const std::array<Vec2, 4>& corners, PaintId paint) {
    const float width = 2 / view.pixels_per_unit;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
        const Vec2 inwards = glm::normalize(Vec2(side.y, -side.x)) * width;
        view.list.add({.z = INT_MAX},
                      Quad{.corner = corners[i], .across = side, .up = inwards, .color = {1, 1, 0, 1}, .paint = paint});
    }
}

void roam(Res<Roaming> roaming, Res<const Debug> debug, Res<const Input> input, Res<const Time> time,
          view::Cameras2D cameras, Query<Entity, With<Camera3D>> cameras_3d, Res<FramePacket> packet,
          Res<Viewpoint> viewpoint, Res<Palette> palette, Res<const Assets> assets) {
    View2D& view = packet->flat.views.back();
    if (!debug->free_camera || !cameras_3d.empty()) {
        roaming->on = false;
        return;
    }
    if (!roaming->on) *roaming = {true, view.centre, view.rotation, view.pixels_per_unit};
    const std::array game_sees{view.to_world({0, 0}), view.to_world({view.size.x, 0}), view.to_world(view.size),
                               view.to_world({0, view.size.y})};
    // Unscaled time, so that a paused game can be looked over.
    steer(*roaming, view, *input, time->unscaled_dt);
    if (!view::screen_camera(cameras)) return;
    outline(view, game_sees, palette->find({.unlit = true}, *assets, packet->flat).paint);
    viewpoint->eye = Vec3(view.centre, viewpoint->eye.z);
}

} // namespace

void free_camera_2d_system(App& app) {
    app.import(free_camera_system).import(camera_2d_system);
    SavedState::of(app).add("free_camera_2d", app.world().emplace_resource<Roaming>());
    app.world().name_resource<Roaming>("free_camera_2d");
    show_on_load(app, app.system<roam>("FreeCamera2D").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
