#pragma once

#include "graph/graph_shaders.hpp"
#include "vulkan/pipeline.hpp"

#include <orrery/view/draw_list.hpp>

#include <glm/mat2x2.hpp>

#include <map>

namespace orrery::render {

/// Of light maps and of the normals that they are lit by. Blending keeps it within 0 and 1, as shadows need.
inline constexpr VkFormat light_format = VK_FORMAT_R16G16B16A16_UNORM;

/// As shaders/quad.vert reads it.
struct GpuQuad {
    /// Below these is the place of its image among those that are bound.
    static constexpr std::uint32_t disc = 8, image = 16, nearest = 32, has_levels = 64, may_overlap = 128;

    Vec2 corner;
    Vec2 across;
    Vec2 up;
    Vec4 uv;
    Color color;
    std::uint32_t bits;
    std::uint32_t image_size; ///< the width, and above its 16 bits the height
};

/// The push constants of quad.vert, and then those of quad_shell.glsl.
struct QuadPlacement {
    glm::mat2 axes;
    Vec2 centre;
    Vec2 origin;
    Vec2 extent;
};
struct QuadShading {
    static constexpr std::uint32_t offset = 48;

    Vec4 to_screen;
    Vec3 light;
    float time;
};

/// The pipelines that draw quads, each made when it is first needed.
class QuadPipelines {
public:
    /// What a call needs of shaders/quad_shell.glsl. The software device runs all that is left in.
    enum Variant : std::uint8_t {
        Images = 1,
        ManyImages = 2,
        Discs = 4,
        Glyphs = 8,
        LightMap = 16,
        Normals = 32,
        Premultiplied = 64,
    };
    /// Before these come a batch's images.
    enum Binding : std::uint8_t { LightingMap = Batch2D::max_paints, GraphImages, GraphParameters = 13 };

    explicit QuadPipelines(const Device& device);

    const Layout& layout() const { return layout_; }
    /// A graph that does not compile is drawn as if there were none.
    VkPipeline get(BlendMode blend, std::uint32_t variant, const std::shared_ptr<const MaterialGraph>& graph);

private:
    Pipeline make(BlendMode blend, std::uint32_t variant, embedded::Shader fragment) const;

    const Device& device_;
    Layout layout_;
    GraphShaders graphs_{embedded::quad_shell};
    /// The last of the key is the fragment shader's code, which graphs that are alike share.
    std::map<std::tuple<BlendMode, std::uint32_t, const std::uint32_t*>, Pipeline> made_;
};

} // namespace orrery::render
