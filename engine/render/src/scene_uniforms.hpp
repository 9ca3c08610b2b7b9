#pragma once

#include "cascades.hpp"
#include "quality.hpp"

namespace orrery::render {

/// The block `Scene` of shaders/scene.glsl, where its members are explained.
struct SceneUniforms {
    struct Light {
        Vec3 position;
        float inverse_radius;
        Vec3 color;
        float cone_scale;
        Vec3 direction;
        float cone_offset;
    };

    /// Leaves out the lights that reach nothing in view.
    SceneUniforms(const FramePacket& packet, const Camera& camera, const Cascades& shadow, const Quality& quality,
                  float point_pixels);

    Mat4 view_projection;
    Mat4 to_light;
    std::array<Vec4, Cascades::count> cascades;
    std::array<float, Cascades::count> cascade_ends = Cascades::ends;
    Vec3 forward;
    float point_size;
    Vec3 sky_light;
    float shadow_map_size;
    Vec3 ground_light;
    int shadow_taps;
    int directional_lights = 0;
    int light_count = 0;
    alignas(16) std::array<Light, max_lights> lights{};
};

/// The light that casts the shadow, or null.
const PacketLight* main_light(const FramePacket& packet);

} // namespace orrery::render
