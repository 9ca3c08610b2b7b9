#include <orrery/components/light_2d.hpp>
#include <orrery/components/unit_vector.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view/complaints.hpp>
#include <orrery/view_2d.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

Rect around(Vec2 point, float reach) {
    return {point - reach, point + reach};
}

Rect joined(const Rect& a, const Rect& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

/// Whether a sun's shadow of what is in `shape` may fall in `seen`. Both are taken as the circles round them.
bool shadow_reaches(const PacketLight2D& sun, const Rect& shape, float shadow_length, const Rect& seen) {
    const Vec2 way = (seen.min + seen.max - shape.min - shape.max) / 2.F;
    const float radii = (glm::distance(shape.min, shape.max) + glm::distance(seen.min, seen.max)) / 2;
    const float along = glm::dot(way, sun.direction), aside = way.x * sun.direction.y - way.y * sun.direction.x;
    if (shadow_length > 0 && along > radii + shadow_length / std::max(sun.height, lowest_light_height)) return false;
    return along >= -radii && std::abs(aside) <= radii + (along + radii) * std::tan(sun.softness / 2);
}

/// The lists that one frame needs, kept for their memory.
struct LightReach {
    std::vector<Rect> views;
    std::vector<Rect> lamps;       ///< where an occluder may come between a light and a view
    std::vector<std::size_t> suns; ///< places in Lighting2D::lights
};

struct Gatherer {
    Lighting2D& lighting;
    LightReach& reach;
    const DrawnPoses& drawn;
    Poses poses;
    const Assets& assets;
    Complaints& complaints;

    /// Warns once if any is not finite. `key` is a literal.
    template <class... Numbers>
    bool check(Entity entity, std::string_view key, const Numbers&... numbers) {
        if (finite(numbers...)) return true;
        complaints.warn(entity, key, "has a number that is not finite", poses);
        return false;
    }

    template <class Light>
    std::optional<Vec3> color_of(Entity entity, std::string_view key, const Light& light) {
        lighting.enabled = true;
        const Vec3 color = Vec3(light.color.r, light.color.g, light.color.b) * light.intensity;
        if (!check(entity, key, color)) return {};
        return glm::clamp(color, 0.F, light.intensity > 0 ? 1e9F : 0.F);
    }

    /// What all but an ambient light have. A mirrored entity mirrors its light's direction.
    template <class Light>
    std::optional<PacketLight2D> placed(Entity entity, std::string_view key, const Light& light, float direction) {
        const std::optional<Vec3> color = color_of(entity, key, light);
        const Mat4 pose = drawn.of(entity, poses);
        if (!color || !complaints.check_pose(entity, pose, drawn, poses) ||
            !check(entity, key, direction, light.height))
            return {};
        // The pose's scale is taken out, or a squashed entity would bend its light.
        const auto axis = [&](int i) { return unit_vector(Vec2(pose[i])).value_or(Vec2(0)); };
        const Vec2 own(std::cos(direction), std::sin(direction));
        return PacketLight2D{.color = *color,
                             .position = pose[3],
                             .direction = unit_vector(axis(0) * own.x + axis(1) * own.y).value_or(own),
                             .height = light.height,
                             .casts_shadows = light.casts_shadows,
                             .entity = entity};
    }

    /// Gives the light in the packet, if it reaches a view.
    template <class Light>
    PacketLight2D* add_lamp(Entity entity, std::string_view key, const Light& light, float direction) {
        std::optional<PacketLight2D> lamp = placed(entity, key, light, direction);
        if (!lamp || !check(entity, key, light.radius, light.falloff, light.shadow_softness, light.cookie_scale))
            return nullptr;
        const Rect lit = around(lamp->position, light.radius);
        if (light.radius <= 0 ||
            std::ranges::none_of(reach.views, [&](const Rect& seen) { return seen.overlaps(lit); }))
            return nullptr;

        lamp->radius = light.radius;
        lamp->falloff = light.falloff;
        lamp->softness = std::max(light.shadow_softness, 0.F);
        lamp->cookie_scale = light.cookie_scale;
        if (!light.cookie.empty()) lamp->cookie = assets.image(light.cookie);
        if (light.casts_shadows) reach.lamps.push_back(around(lamp->position, std::max(light.radius, lamp->softness)));
        return &lighting.lights.emplace_back(std::move(*lamp));
    }

    void add(Entity entity, const PointLight& light) { add_lamp(entity, "point_light", light, 0); }

    void add(Entity entity, const SpotLight& light) {
        lighting.enabled = true;
        if (!check(entity, "spot_light", light.angle, light.feather)) return;
        if (PacketLight2D* spot = add_lamp(entity, "spot_light", light, light.direction)) {
            spot->kind = PacketLight2D::Kind::Spot;
            spot->angle = light.angle;
            spot->feather = light.feather;
        }
    }

    void add(Entity entity, const DirectionalLight& light) {
        std::optional<PacketLight2D> sun = placed(entity, "directional_light", light, light.direction);
        if (!sun || !check(entity, "directional_light", light.softness)) return;
        sun->kind = PacketLight2D::Kind::Directional;
        sun->softness = std::clamp(light.softness, 0.F, widest_sun);
        if (light.casts_shadows) reach.suns.push_back(lighting.lights.size());
        lighting.lights.push_back(std::move(*sun));
    }

    void add(Entity entity, const AmbientLight& light) {
        lighting.ambient += color_of(entity, "ambient_light", light).value_or(Vec3(0));
    }

    bool may_shade_a_view(const Rect& shape, float shadow_length) const {
        for (const std::size_t sun : reach.suns)
            for (const Rect& seen : reach.views)
                if (shadow_reaches(lighting.lights[sun], shape, shadow_length, seen)) return true;
        return std::ranges::any_of(reach.lamps, [&](const Rect& lit) { return lit.overlaps(shape); });
    }

    void add(Entity entity, const LightOccluder& occluder) {
        if (!occluder.enabled) return;
        const Mat4 pose = drawn.of(entity, poses);
        if (!complaints.check_pose(entity, pose, drawn, poses)) return;
        const Vec2 half = occluder.size / 2.F;
        const std::array box{-half, Vec2(half.x, -half.y), half, Vec2(-half.x, half.y)};
        const std::span<const Vec2> outline = occluder.polygon.empty() ? std::span<const Vec2>(box) : occluder.polygon;

        const std::size_t first = lighting.corners.size();
        Rect shape{Vec2(INFINITY), Vec2(-INFINITY)};
        bool usable = check(entity, "light_occluder", occluder.shadow_length);
        for (const Vec2 local : outline) {
            const Vec2 corner = lighting.corners.emplace_back(pose * Vec4(local, 0, 1));
            usable = usable && check(entity, "light_occluder", corner);
            shape = joined(shape, {corner, corner});
        }
        if (usable && may_shade_a_view(shape, occluder.shadow_length))
            lighting.occluders.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(outline.size()),
                                          std::max(occluder.shadow_length, 0.F), entity});
        else
            lighting.corners.resize(first);
    }
};

template <class T>
using All = Query<Entity, const T>;

void sync_lights_2d(All<AmbientLight> ambients, All<DirectionalLight> suns, All<PointLight> points,
                    All<SpotLight> spots, All<LightOccluder> occluders, Res<FramePacket> packet, Res<LightReach> reach,
                    Res<const DrawnPoses> drawn, Poses poses, Res<const Assets> assets, Res<Complaints> complaints) {
    reach->views.clear();
    reach->lamps.clear();
    reach->suns.clear();
    for (const View2D& view : packet->flat.views) reach->views.push_back(view.bounds());

    Gatherer gatherer{packet->flat.lighting, *reach, *drawn, poses, *assets, *complaints};
    const auto add_all = [&](auto& query) {
        for (const auto [entity, component] : query) gatherer.add(entity, component);
    };
    add_all(ambients);
    add_all(suns);
    add_all(points);
    add_all(spots);
    if (!reach->lamps.empty() || !reach->suns.empty()) add_all(occluders);
}

} // namespace

void light_sync_2d_system(App& app) {
    app.import(view_2d_core);
    app.component<PointLight>("point_light");
    app.component<SpotLight>("spot_light");
    app.component<DirectionalLight>("directional_light");
    app.component<AmbientLight>("ambient_light");
    app.component<LightOccluder>("light_occluder");
    app.world().emplace_resource<LightReach>();
    app.world().name_resource<LightReach>("light_reach");
    show_on_load(app, app.system<sync_lights_2d>("LightSync2D").phase(app.world().find_phase("OnDraw")));
}

} // namespace orrery
