#pragma once

#include "vulkan/pipeline.hpp"

#include <orrery/components/math.hpp>

#include <array>

namespace orrery::render {

inline constexpr VkFormat mark_format = VK_FORMAT_R16_SFLOAT;

/// As shaders/light.vert and light_2d.glsl read it, in pixels.
struct GpuLight2D {
    Vec4 box;
    Vec2 position;
    Vec2 direction;
    Vec3 color;
    float radius;
    float falloff;
    float height;
    float angle;
    float feather;
    float cookie_side;
    Vec3 padding{0, 0, 0};
};

/// The push constants of shaders/shade_2d.glsl. Before them comes the map's extent.
struct ShadeConstants {
    static constexpr std::uint32_t offset = sizeof(Vec2);

    Vec2 place{0, 0};
    float half_width = 0;
    std::uint32_t directional = 0;
};

/// The pipelines that draw 2D lights and their shadows, each made when it is first needed.
/// A light's shadows add up in the maps' opacity. The light is then added where that leaves room, and clears it.
/// So any number of lights take one pass.
class LightPipelines {
public:
    /// Of shaders/light_2d.glsl.
    static constexpr std::uint32_t normals = 1, cookie = 2, cone = 4, directional = 8;

    explicit LightPipelines(const Device& device);

    /// Its bindings are the normals or the marks, and a cookie.
    const Layout& layout() const { return layout_; }
    /// With normals, there are two maps.
    VkPipeline light(std::uint32_t variant);
    VkPipeline shade(bool with_normals, bool with_marks);
    VkPipeline marks();

private:
    Pipeline make_shade(std::uint32_t variant, VkFormat format, std::uint32_t maps) const;

    const Device& device_;
    Layout layout_;
    std::array<Pipeline, 16> lights_;
    std::array<Pipeline, 4> shades_;
    Pipeline marks_;
};

} // namespace orrery::render
