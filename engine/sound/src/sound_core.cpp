#include <orrery/app/saved_state.hpp>
#include <orrery/assets.hpp>
#include <orrery/components/unit_vector.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/sound.hpp>
#include <orrery/view.hpp>

#include <glm/geometric.hpp>

namespace orrery {
namespace {

using Space = AudioListener::Space;
using Listeners = Query<Entity, const AudioListener>;
using Cameras = Query<Entity, With<Camera3D>>;

Vec3 unit_or_x(Vec3 axis) {
    return unit_vector(axis).value_or(Vec3(1, 0, 0));
}

Ears find_ears(Listeners listeners, Cameras cameras, const Picture2D& picture, const Viewpoint& view,
               const DrawnPoses& drawn, Poses poses) {
    Entity listener;
    Space space = Space::Auto;
    for (const auto [entity, each] : listeners) {
        if (listener && entity > listener) continue;
        listener = entity;
        space = each.space;
    }
    const bool flat = space == Space::Auto ? cameras.empty() : space == Space::TwoD;
    if (flat && listener) return {.position = drawn.of(listener, poses)[3]};
    if (flat) return {.position = picture.views.empty() ? Vec3(0) : Vec3(picture.views.back().centre, 0)};

    const Vec3 view_right = unit_or_x(glm::cross(view.forward, Vec3(0, 1, 0)));
    if (!listener) return {view.eye, view_right, false};
    // A camera does not turn its entity, and a player who has both expects left to be the left of the screen.
    const Mat4 pose = drawn.of(listener, poses);
    return {pose[3], cameras.contains(listener) ? view_right : unit_or_x(Vec3(pose[0])), false};
}

void begin_sounds(Listeners listeners, Cameras cameras, Res<SoundPacket> packet, Res<const AudioSettings> settings,
                  Res<const Time> time, Res<const FramePacket> picture, Res<const Viewpoint> view,
                  Res<const DrawnPoses> drawn, Poses poses) {
    packet->clear();
    packet->ears = find_ears(listeners, cameras, picture->flat, *view, *drawn, poses);
    packet->seconds = time->unscaled_dt;
    if (time->unscaled_dt > 0) packet->time_scale = time->dt / time->unscaled_dt;
    packet->volume = settings->volume;
    packet->paused = settings->paused;
}

} // namespace

void describe(reflect::Describe<Space>& type) {
    type.value("auto", Space::Auto).value("2d", Space::TwoD).value("3d", Space::ThreeD);
}

void AudioListener::describe(reflect::Describe<AudioListener>& type) {
    type.category("Audio").doc("Sounds are heard from this entity, and not from the camera.");
    type.field(&AudioListener::space).doc("In 3d it turns with its entity. auto is 3d if there is a camera_3d.");
}

void sound_core(App& app) {
    app.import(assets).import(drawn_pose_system);
    app.component<AudioListener>("audio_listener");
    app.resource<AudioSettings>("audio");

    World& world = app.world();
    world.resource<Assets>().add_kind<SoundClip>();
    SavedState::of(app).add("last_sound_id", world.emplace_resource<SoundPacket>().last_id);
    world.name_resource<SoundPacket>("sound_packet");
    app.system<begin_sounds>("SoundBegin").phase(world.phase("OnSound", OnStore));
}

} // namespace orrery
