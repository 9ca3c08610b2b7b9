#include "model_pipelines.hpp"

#include "canvas.hpp"
#include "model_draws.hpp"
#include "vulkan/words.hpp"

namespace orrery::render {
namespace {

using namespace words;

constexpr auto map = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr std::array descriptors{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, map, map, map, map, map, map};

constexpr std::array<VkVertexInputBindingDescription, 2> bindings{
    {{0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX}, {1, sizeof(GpuCopy), VK_VERTEX_INPUT_RATE_INSTANCE}}};

// A shadow needs all but the last two.
constexpr std::array<VkVertexInputAttributeDescription, 9> attributes{{
    {0, 0, vec3, offsetof(Vertex, position)},
    {2, 0, vec2, offsetof(Vertex, uv)},
    {3, 0, vec4, offsetof(Vertex, color)},
    {4, 1, vec4, offsetof(GpuCopy, rows)},
    {5, 1, vec4, offsetof(GpuCopy, rows) + sizeof(Vec4)},
    {6, 1, vec4, offsetof(GpuCopy, rows) + 2 * sizeof(Vec4)},
    {8, 1, vec4, offsetof(GpuCopy, surface)},
    {1, 0, vec3, offsetof(Vertex, normal)},
    {7, 1, vec4, offsetof(GpuCopy, color)},
}};

} // namespace

ModelPipelines::ModelPipelines(const Device& device, VkSampleCountFlagBits samples)
    : device_(device),
      samples_(samples),
      layout_(device, descriptors, sizeof(GpuMaterial::Constants) + sizeof(std::uint32_t)) {}

VkPipeline ModelPipelines::get(Purpose purpose, Mesh::Topology topology, std::uint32_t variant) {
    // Only what changes the shader's work may tell pipelines apart.
    constexpr std::uint32_t see_through = variant::cut_out | variant::translucent;
    if (purpose == Purpose::Shadow)
        variant = variant & see_through ? variant::cut_out | (variant & variant::base_color_map) : 0;
    else if (!(variant & variant::lit))
        variant &= see_through | variant::base_color_map;

    Pipeline& pipeline = made_[variant << 8 | std::to_underlying(purpose) << 4 | std::to_underlying(topology)];
    if (!pipeline) pipeline = make(purpose, topology, variant);
    return pipeline;
}

Pipeline ModelPipelines::make(Purpose purpose, Mesh::Topology topology, std::uint32_t variant) const {
    if (purpose == Purpose::Shadow)
        return make_pipeline(device_, {.layout = layout_,
                                       .vertex = embedded::shadow_vert,
                                       .fragment = variant ? embedded::shadow_frag : embedded::Shader{},
                                       .variant = variant,
                                       .bindings = bindings,
                                       .attributes = std::span(attributes).first(attributes.size() - 2),
                                       .depth_format = shadow_map_format,
                                       .depth_test = VK_COMPARE_OP_LESS,
                                       .depth_write = true,
                                       .depth_clamp = true, // what is nearer the light than the map still shades it
                                       .depth_slope_bias = 1.5F});

    constexpr std::array topologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                    VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    const bool wireframe = purpose == Purpose::Wireframe;
    const bool lines = wireframe || topology == Mesh::Topology::Lines;
    return make_pipeline(device_, {.layout = layout_,
                                   .vertex = lines ? embedded::line_vert : embedded::model_vert,
                                   .fragment = embedded::model_frag,
                                   .variant = variant,
                                   .bindings = bindings,
                                   .attributes = attributes,
                                   .topology = topologies.at(std::to_underlying(topology)),
                                   .polygons = wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
                                   .color_format = Canvas::color_format,
                                   .depth_format = Canvas::depth_format,
                                   .samples = samples_,
                                   .blend = purpose != Purpose::Opaque,
                                   .depth_test = wireframe ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_GREATER_OR_EQUAL,
                                   .depth_write = purpose == Purpose::Opaque});
}

} // namespace orrery::render
