#include <orrery/app/log.hpp>
#include <orrery/components/unit_vector.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>

#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

struct Candidate {
    /// The lowest get the slots: directional lights by falling brightness, and then the others by rising distance.
    std::tuple<bool, double, Entity> rank;
    PacketLight light;
};

struct LightSlots {
    std::vector<Candidate> candidates;
    bool warned = false;
};

Vec3 radiance(const Color& color, float intensity) {
    return glm::max(Vec3(color.r, color.g, color.b) * intensity, Vec3(0));
}

// The pose's scale is taken out, or a squashed entity would bend its light.
Vec3 turned(Vec3 direction, const Mat4& pose) {
    const auto axis = [&](int i) { return unit_vector(Vec3(pose[i])).value_or(Vec3(0)); };
    return unit_vector(glm::mat3(axis(0), axis(1), axis(2)) * direction).value_or(direction);
}

bool usable(Entity entity, const Light3D& light, Complaints& complaints, Poses poses) {
    if (light.type != Light3D::Type::Point && light.direction == Vec3(0)) {
        complaints.warn(entity, "light_3d.direction", "is zero", poses);
        return false;
    }
    return complaints.check(entity, "light_3d.color", light.color, poses) &&
           complaints.check(entity, "light_3d.intensity", Vec4(radiance(light.color, light.intensity), light.intensity),
                            poses) &&
           complaints.check(entity, "light_3d.direction", light.direction, poses) &&
           complaints.check(entity, "light_3d.radius", light.radius, poses) &&
           complaints.check(entity, "light_3d.inner_angle", light.inner_angle, poses) &&
           complaints.check(entity, "light_3d.outer_angle", light.outer_angle, poses);
}

// A shader divides by the radius and by the gap between the cosines, so neither is left at 0.
PacketLight placed(const Light3D& light, const Mat4& pose) {
    const auto cosine = [](float degrees) { return std::cos(glm::radians(std::clamp(degrees, 0.F, 180.F))); };
    const float cos_outer = cosine(light.outer_angle);
    return {.type = light.type,
            .color = radiance(light.color, light.intensity),
            .position = pose[3],
            .direction = turned(unit_vector(light.direction).value_or(Vec3(0, -1, 0)), pose),
            .radius = std::max(light.radius, 1e-4F),
            .cos_inner = std::max(cosine(light.inner_angle), cos_outer + 1e-6F),
            .cos_outer = cos_outer};
}

void sync_ambient(Query<Entity, const AmbientLight3D> ambients, FramePacket& packet, Complaints& complaints,
                  Poses poses) {
    Vec3 sky(0), ground(0);
    for (const auto [entity, ambient] : ambients) {
        const Vec3 more_sky = sky + radiance(ambient.sky_color, ambient.intensity);
        const Vec3 more_ground = ground + radiance(ambient.ground_color, ambient.intensity);
        if (finite(ambient.sky_color, ambient.ground_color, ambient.intensity, more_sky, more_ground)) {
            packet.sky_light = sky = more_sky;
            packet.ground_light = ground = more_ground;
        } else {
            complaints.warn(entity, "ambient_light_3d", "is not finite", poses);
        }
    }
}

void sync_lights(Query<Entity, const Light3D> lights, Query<Entity, const AmbientLight3D> ambients,
                 Res<LightSlots> slots, Res<FramePacket> packet, Res<RenderCounts> counts,
                 Res<const Viewpoint> viewpoint, Res<const DrawnPoses> drawn, Poses poses, Res<Complaints> complaints) {
    sync_ambient(ambients, *packet, *complaints, poses);

    const glm::dvec3 eye = finite(viewpoint->eye) ? viewpoint->eye : packet->view.eye;
    std::vector<Candidate>& candidates = slots->candidates;
    candidates.clear();
    for (const auto [entity, light] : lights) {
        const Mat4 pose = drawn->of(entity, poses);
        if (!complaints->check_pose(entity, pose, *drawn, poses) || !usable(entity, light, *complaints, poses))
            continue;
        const PacketLight shown = placed(light, pose);
        const bool local = light.type != Light3D::Type::Directional;
        const double measure = local ? glm::distance(eye, glm::dvec3(shown.position))
                                     : -glm::dot(glm::dvec3(shown.color), glm::dvec3(0.2126, 0.7152, 0.0722));
        candidates.push_back({{local, measure, entity}, shown});
    }

    const std::size_t room = max_lights - std::min(max_lights, packet->lights.size());
    if (candidates.size() > room && !std::exchange(slots->warned, true))
        log::warning("there are {} lights, and only {} shine at once: the directional ones, then the nearest",
                     candidates.size() + packet->lights.size(), max_lights);
    const std::span chosen = std::span(candidates).first(std::min(room, candidates.size()));
    std::ranges::partial_sort(candidates, candidates.begin() + std::ssize(chosen), {}, &Candidate::rank);
    for (const Candidate& candidate : chosen) packet->lights.push_back(candidate.light);
    counts->lights = static_cast<std::uint32_t>(chosen.size());
}

} // namespace

void light_sync_system(App& app) {
    app.import(drawn_pose_system);
    app.component<AmbientLight3D>("ambient_light_3d");
    app.world().emplace_resource<LightSlots>();
    app.world().name_resource<LightSlots>("light_slots");
    show_on_load(app, app.system<sync_lights>("LightSync").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
