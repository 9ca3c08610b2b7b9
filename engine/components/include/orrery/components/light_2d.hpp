// Once a scene has any of these lights, all that is drawn in 2D and is not unlit is multiplied by their sum.
#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <numbers>
#include <string>
#include <vector>

namespace orrery {

/// A lower `height` counts as this.
inline constexpr float lowest_light_height = 0.02F;
/// The most that a directional light's `softness` may be.
inline constexpr float widest_sun = 1.5F;

/// At a distance d from its entity it gives color × intensity × (1 − d ÷ radius) ^ falloff.
struct PointLight {
    Color color;
    float intensity = 1;
    float radius = 200;
    float falloff = 2;
    bool casts_shadows = true;
    float shadow_softness = 0;
    float height = 0.5F;
    std::string cookie{};
    float cookie_scale = 1;

    static void describe(reflect::Describe<PointLight>& type);
};

/// A point light that shines only within `angle` of its direction.
struct SpotLight {
    Color color;
    float intensity = 1;
    float radius = 300;
    float falloff = 2;
    float angle = std::numbers::pi_v<float> / 4;
    float direction = 0;
    float feather = 0;
    bool casts_shadows = true;
    float shadow_softness = 0;
    float height = 0.5F;
    std::string cookie{};
    float cookie_scale = 1;

    static void describe(reflect::Describe<SpotLight>& type);
};

/// A sun: as bright everywhere, with all its shadows going one way.
struct DirectionalLight {
    Color color;
    float intensity = 1;
    float direction = -std::numbers::pi_v<float> / 2;
    bool casts_shadows = true;
    float softness = 0;
    float height = 1;

    static void describe(reflect::Describe<DirectionalLight>& type);
};

/// Light that reaches everything, shadows too. Several add up.
struct AmbientLight {
    Color color;
    float intensity = 0.3F;

    static void describe(reflect::Describe<AmbientLight>& type);
};

/// A shape that casts shadows from every light but one on its own entity.
struct LightOccluder {
    bool enabled = true;
    Vec2 size{32, 32};
    std::vector<Vec2> polygon{};
    float shadow_length = 0;

    static void describe(reflect::Describe<LightOccluder>& type);
};

} // namespace orrery
