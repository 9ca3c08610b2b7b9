#include "scene_uniforms.hpp"

namespace orrery::render {

static_assert(sizeof(SceneUniforms) == 272 + 48 * 64, "shaders/scene.glsl must change with it");

SceneUniforms::SceneUniforms(const FramePacket& packet, const Camera& camera, const Cascades& shadow,
                             const Quality& quality, float point_pixels)
    : view_projection(camera.view_projection()),
      to_light(shadow.to_light),
      cascades(shadow.placements),
      forward(camera.forward),
      point_size(point_pixels),
      sky_light(packet.sky_light),
      shadow_map_size(static_cast<float>(quality.shadow_map_size)),
      ground_light(packet.ground_light),
      shadow_taps(quality.shadow_taps) {
    const auto add = [&](const Light& light) {
        if (light_count < std::ssize(lights)) lights[light_count++] = light;
    };
    for (const PacketLight& light : packet.lights)
        if (light.type == Light3D::Type::Directional) add({.color = light.color, .direction = light.direction});
    directional_lights = light_count;

    const Volume seen = camera.volume();
    for (const PacketLight& light : packet.lights) {
        const Vec3 position = light.position - camera.eye;
        if (light.type == Light3D::Type::Directional || light.radius <= 0 || !seen.touches(position, light.radius))
            continue;
        // The cone's share is cosine * scale + offset: 0 at the outer angle and 1 at the inner, or 1 all round.
        const bool spot = light.type == Light3D::Type::Spot;
        const float scale = spot ? 1 / std::max(light.cos_inner - light.cos_outer, 1e-5F) : 0;
        add({position, 1 / light.radius, light.color, scale, light.direction, spot ? -light.cos_outer * scale : 1});
    }
}

const PacketLight* main_light(const FramePacket& packet) {
    const auto found = std::ranges::find(packet.lights, Light3D::Type::Directional, &PacketLight::type);
    return found == packet.lights.end() ? nullptr : &*found;
}

} // namespace orrery::render
