#include <orrery/builtins.hpp>
#include <orrery/components/health.hpp>
#include <orrery/components/sprite_animator.hpp>
#include <orrery/ecs.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/view_2d.hpp>

using namespace orrery;

struct Carried {};

void choose_clip(SpriteAnimator& animator, const Velocity& velocity) {
    animator.playing = velocity.x == 0 ? "idle" : "walk";
}

void clear_explosions(Events<ClipEnded> ended, Commands<> commands) {
    for (const ClipEnded& event : ended)
        if (event.clip == "explode") commands.despawn(event.entity);
}

void carry(Query<Transform, With<Carried>> carried, Res<const Screen> screen) {
    for (Transform& transform : carried) transform.position = Vec3(screen->mouse, 0);
}

void draw_health(Query<Entity, const Health> all, Res<FramePacket> packet, Res<Palette> palette,
                 Res<const Assets> assets, Res<const DrawnPoses> drawn, Poses poses) {
    const PaintId paint = palette->find({.unlit = true}, *assets, packet->flat).paint;
    for (const auto [entity, health] : all) {
        const Quad bar{.corner = Vec2(drawn->of(entity, poses)[3]) + Vec2(-16, 20),
                       .across = {32 * health.current / health.max, 0},
                       .up = {0, 4},
                       .color = {0, 1, 0, 1},
                       .paint = paint};
        packet->flat.views.back().list.add({.z = 100, .entity = entity}, bar);
    }
}

int main() {
    App app;
    World& world = app.import(builtins).world();
    app.system<choose_clip>("ChooseClip");
    app.system<clear_explosions>("ClearExplosions");
    app.system<carry>("Carry");
    app.system<draw_health>("DrawHealth").phase(world.find_phase("OnDraw"));
    const Entity walker = world.spawn(Velocity{1}, SpriteAnimator{.clips = {{"idle", {}}, {"walk", {}}}});
    const Entity blast = world.spawn(SpriteAnimator{.clips = {{"explode", {.frames = {"0"}}}}, .playing = "explode"});
    world.spawn(Transform{}, Carried{}, Health{50, 100});
    for (int frame = 0; frame < 10; ++frame) world.progress();

    const auto quads = world.resource<FramePacket>().flat.views.back().list.quads();
    const bool has_bar = quads.size() == 1 && quads[0].corner == Vec2(-656, 380) && quads[0].across.x == 16;
    return has_bar && !world.alive(blast) && world.get<const SpriteAnimator>(walker).playing == "walk" ? 0 : 1;
}
