#include "settings.hpp"

#include <orrery/app/log.hpp>
#include <orrery/components/plane_pose.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/particles.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/view_2d.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace {

struct Scratch {
    std::vector<std::uint32_t> slots;
    Material2D material;
};

Quad quad_of(const Particle& particle, const ParticleEmitter& emitter, const PlanePose<float>& pose, PaintId paint) {
    const float age = particle.lifetime - particle.remaining;
    const float share = glm::clamp(age / particle.lifetime, 0.F, 1.F), turn = particle.spin * age;
    const auto mix = [share](float from, float to) { return from + (to - from) * share; };
    const Vec2 side =
        mix(particle.size_start, particle.size_end) * (turn == 0 ? Vec2(1, 0) : Vec2(std::cos(turn), std::sin(turn)));
    const Vec2 across = pose.turn(side), up = pose.turn({-side.y, side.x});
    const Vec2 corner = pose.to_world(particle.position) - (across + up) / 2.F;
    if (!std::isfinite(corner.x + corner.y)) return {.across = Vec2(0), .paint = paint};
    const Color &start = emitter.color_start, &end = emitter.color_end;
    return {.corner = corner,
            .across = across,
            .up = up,
            .color = {mix(start.r, end.r), mix(start.g, end.g), mix(start.b, end.b), mix(start.a, end.a)},
            .paint = paint};
}

const Material2D* blended(const Material2D* material, BlendMode mode, Material2D& room) {
    if (mode == BlendMode::Alpha) return material;
    static const Material2D plain;
    room = material ? *material : plain;
    room.blend_mode = mode;
    return &room;
}

void sync_particles(Query<Entity, const ParticleEmitter, const Material2D*, const Unlit*> emitters,
                    Res<FramePacket> packet, Res<Palette> palette, Res<const Assets> assets,
                    Res<const DrawnPoses> drawn, Poses poses, Res<Complaints> complaints, Res<Scratch> scratch) {
    Picture2D& picture = packet->flat;
    for (const auto [entity, emitter, material, unlit] : emitters) {
        if (const std::string_view field = unsound_setting(emitter); !field.empty()) {
            complaints->warn(entity, field, "is not finite, or out of range", poses);
            continue;
        }
        const PlanePose<float> pose =
            emitter.progress.in_world ? PlanePose<float>() : PlanePose<float>::of(drawn->of(entity, poses));
        if (emitter.particles.size() == 0 || !pose.inverse()) continue;

        const Material2D* const look = blended(material, emitter.blend_mode, scratch->material);
        const PaintId paint =
            palette
                ->find({.texture_id = emitter.texture_id, .material = look, .unlit = unlit != nullptr}, *assets,
                       picture)
                .paint;
        for (View2D& view : picture.views) {
            const Rect seen = view.bounds();
            const auto [min, max] = pose.local_bounds(seen.min, seen.max);
            emitter.particles.find(min, max, scratch->slots);
            const std::span<Quad> quads =
                view.list.add({.z = emitter.z_order, .entity = entity}, scratch->slots.size());
            for (std::size_t i = 0; i < quads.size(); ++i)
                quads[i] = quad_of(emitter.particles.at(scratch->slots[i]), emitter, pose, paint);
        }
    }
}

} // namespace

void particle_sync_system(App& app) {
    app.import(particle_components).import(view_2d_core);
    World& world = app.world();
    world.emplace_resource<Scratch>();
    world.name_resource<Scratch>("particle_scratch");
    show_on_load(app, app.system<sync_particles>("ParticleSync").phase(world.find_phase("OnDraw")));
}

} // namespace orrery
