#include "flat/light_pipelines.hpp"

#include "flat/quad_pipelines.hpp"
#include "flat/shadow_mesh.hpp"
#include "vulkan/words.hpp"

namespace orrery::render {
namespace {

using namespace words;

constexpr std::array light_descriptors{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                       VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};

} // namespace

LightPipelines::LightPipelines(const Device& device)
    : device_(device), layout_(device, light_descriptors, ShadeConstants::offset + sizeof(ShadeConstants)) {}

VkPipeline LightPipelines::light(std::uint32_t variant) {
    static constexpr VkVertexInputBindingDescription binding{0, sizeof(GpuLight2D), VK_VERTEX_INPUT_RATE_INSTANCE};
    static constexpr std::array<VkVertexInputAttributeDescription, 5> attributes{
        {{0, 0, vec4, offsetof(GpuLight2D, box)},
         {1, 0, vec4, offsetof(GpuLight2D, position)},
         {2, 0, vec4, offsetof(GpuLight2D, color)},
         {3, 0, vec4, offsetof(GpuLight2D, falloff)},
         {4, 0, vec4, offsetof(GpuLight2D, cookie_side)}}};
    Pipeline& pipeline = lights_.at(variant);
    if (!pipeline)
        pipeline =
            make_pipeline(device_, {.layout = layout_,
                                    .vertex = embedded::light_vert,
                                    .fragment = variant & normals ? embedded::light_bumped_frag : embedded::light_frag,
                                    .variant = variant,
                                    .bindings = {&binding, 1},
                                    .attributes = attributes,
                                    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                    .color_format = light_format,
                                    .color_count = variant & normals ? 2U : 1U,
                                    .blend = true,
                                    .mixing = {VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA, one, zero, zero}});
    return pipeline;
}

VkPipeline LightPipelines::shade(bool with_normals, bool with_marks) {
    Pipeline& pipeline = shades_.at((with_normals ? 1 : 0) + (with_marks ? 2 : 0));
    if (!pipeline) pipeline = make_shade(with_marks ? 1 : 0, light_format, with_normals ? 2 : 1);
    return pipeline;
}

VkPipeline LightPipelines::marks() {
    if (!marks_) marks_ = make_shade(2, mark_format, 1);
    return marks_;
}

Pipeline LightPipelines::make_shade(std::uint32_t variant, VkFormat format, std::uint32_t maps) const {
    using Corner = ShadowMesh::Vertex;
    static constexpr VkVertexInputBindingDescription binding{1, sizeof(Corner), VK_VERTEX_INPUT_RATE_VERTEX};
    static constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{
        {{0, 1, vec2, offsetof(Corner, pixel)},
         {1, 1, vec4, offsetof(Corner, edge)},
         {2, 1, vec2, offsetof(Corner, shadow_length)}}};
    return make_pipeline(device_, {.layout = layout_,
                                   .vertex = embedded::shade_vert,
                                   .fragment = maps > 1 ? embedded::shade_bumped_frag : embedded::shade_frag,
                                   .variant = variant,
                                   .bindings = {&binding, 1},
                                   .attributes = attributes,
                                   .color_format = format,
                                   .color_count = maps,
                                   .blend = true,
                                   .mixing = {one, one, one, one}});
}

} // namespace orrery::render
