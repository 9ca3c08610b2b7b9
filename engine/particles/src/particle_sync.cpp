#include "plane_pose.hpp"
#include "settings.hpp"

#include <orrery/app/log.hpp>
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

/// A rectangle in the particles' space that holds all of one in the world.
Rect pull_back(const Rect& rect, const PlanePose& to_local) {
    const Vec2 middle = to_local.point((rect.min + rect.max) / 2.F), half = (rect.max - rect.min) / 2.F;
    const Vec2 reach = glm::abs(to_local.axes[0]) * half.x + glm::abs(to_local.axes[1]) * half.y;
    return {middle - reach, middle + reach};
}

Quad quad_of(const Particle& particle, const ParticleEmitter& emitter, const PlanePose& pose, PaintId paint) {
    const float age = particle.lifetime - particle.remaining;
    const float share = glm::clamp(age / particle.lifetime, 0.F, 1.F), turn = particle.spin * age;
    const auto mix = [share](float from, float to) { return from + (to - from) * share; };
    const Vec2 side =
        mix(particle.size_start, particle.size_end) * (turn == 0 ? Vec2(1, 0) : Vec2(std::cos(turn), std::sin(turn)));
    const Vec2 across = pose.axes * side, up = pose.axes * Vec2(-side.y, side.x);
    const Vec2 corner = pose.point(particle.position) - (across + up) / 2.F;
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
        const PlanePose pose = emitter.progress.in_world ? PlanePose() : PlanePose(drawn->of(entity, poses));
        const std::optional<PlanePose> to_local = pose.inverse();
        if (emitter.particles.size() == 0 || !to_local) continue;

        const Material2D* const look = blended(material, emitter.blend_mode, scratch->material);
        const PaintId paint =
            palette
                ->find({.texture_id = emitter.texture_id, .material = look, .unlit = unlit != nullptr}, *assets,
                       picture)
                .paint;
        for (View2D& view : picture.views) {
            const Rect seen = pull_back(view.bounds(), *to_local);
            emitter.particles.find(seen.min, seen.max, scratch->slots);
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
