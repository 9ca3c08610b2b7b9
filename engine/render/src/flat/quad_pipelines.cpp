#include "flat/quad_pipelines.hpp"

#include "canvas.hpp"
#include "vulkan/words.hpp"

namespace orrery::render {
namespace {

using namespace words;

constexpr auto descriptors = [] {
    std::array<VkDescriptorType, QuadPipelines::GraphParameters + 1> types{};
    types.fill(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    types.back() = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return types;
}();

constexpr VkVertexInputBindingDescription binding{0, sizeof(GpuQuad), VK_VERTEX_INPUT_RATE_INSTANCE};
constexpr std::array<VkVertexInputAttributeDescription, 5> attributes{{
    {0, 0, vec2, offsetof(GpuQuad, corner)},
    {1, 0, vec4, offsetof(GpuQuad, across)},
    {2, 0, vec4, offsetof(GpuQuad, uv)},
    {3, 0, vec4, offsetof(GpuQuad, color)},
    {4, 0, VK_FORMAT_R32G32_UINT, offsetof(GpuQuad, bits)},
}};

/// The shader's colour is premultiplied, so each of these leaves alone what is under a clear texel.
Mixing mixing_of(BlendMode blend) {
    constexpr VkBlendFactor rest = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    switch (blend) {
    case BlendMode::Additive: return {one, one, zero, one};
    case BlendMode::Multiply: return {VK_BLEND_FACTOR_DST_COLOR, rest, zero, one};
    case BlendMode::Screen: return {one, VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR, zero, one};
    default: return {one, rest, one, rest};
    }
}

} // namespace

QuadPipelines::QuadPipelines(const Device& device)
    : device_(device), layout_(device, descriptors, QuadShading::offset + sizeof(QuadShading)) {}

VkPipeline QuadPipelines::get(BlendMode blend, std::uint32_t variant,
                              const std::shared_ptr<const MaterialGraph>& graph) {
    embedded::Shader fragment = graph ? graphs_.get(graph) : embedded::Shader{};
    if (fragment.empty()) fragment = embedded::quad_frag;
    Pipeline& pipeline = made_[{blend, variant, fragment.data()}];
    if (!pipeline) pipeline = make(blend, variant, fragment);
    return pipeline;
}

Pipeline QuadPipelines::make(BlendMode blend, std::uint32_t variant, embedded::Shader fragment) const {
    return make_pipeline(device_, {.layout = layout_,
                                   .vertex = embedded::quad_vert,
                                   .fragment = fragment,
                                   .variant = variant,
                                   .bindings = {&binding, 1},
                                   .attributes = attributes,
                                   .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                   .color_format = variant & Normals ? light_format : Canvas::color_format,
                                   .blend = true,
                                   .mixing = mixing_of(blend)});
}

} // namespace orrery::render
