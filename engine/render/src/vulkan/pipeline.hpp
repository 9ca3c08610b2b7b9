#pragma once

#include "embedded.hpp"
#include "vulkan/device.hpp"

namespace orrery::render {

/// One set of pushed descriptors, bound from 0 up, and push constants. Both stages see them all.
class Layout {
public:
    Layout(const Device& device, std::span<const VkDescriptorType> bindings, std::uint32_t constants_size);

    operator VkPipelineLayout() const { return layout_; }

    template <class T>
    void push(VkCommandBuffer commands, const T& constants, std::uint32_t offset = 0) const {
        vkCmdPushConstants(commands, layout_, stages, offset, sizeof(T), &constants);
    }

private:
    static constexpr VkShaderStageFlags stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

    Handle<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> set_;
    Handle<VkPipelineLayout, vkDestroyPipelineLayout> layout_;
};

VkWriteDescriptorSet descriptor(std::uint32_t binding, const VkDescriptorBufferInfo* uniforms);
VkWriteDescriptorSet descriptor(std::uint32_t binding, const VkDescriptorImageInfo* image);

/// What blending multiplies the shader's result and the attachment by, before it adds the two.
struct Mixing {
    VkBlendFactor new_color = VK_BLEND_FACTOR_SRC_ALPHA;
    VkBlendFactor old_color = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    VkBlendFactor new_alpha = VK_BLEND_FACTOR_ONE;
    VkBlendFactor old_alpha = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
};

struct PipelineRecipe {
    VkPipelineLayout layout = nullptr;
    embedded::Shader vertex;
    embedded::Shader fragment; ///< may be empty
    /// The fragment shader's specialization constant 0.
    std::uint32_t variant = 0;
    std::span<const VkVertexInputBindingDescription> bindings;
    std::span<const VkVertexInputAttributeDescription> attributes;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    VkPolygonMode polygons = VK_POLYGON_MODE_FILL;
    VkFormat color_format = VK_FORMAT_UNDEFINED;
    std::uint32_t color_count = 1; ///< or 2, which are alike
    VkFormat depth_format = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    bool blend = false;
    Mixing mixing{};
    VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
    bool depth_write = false;
    bool depth_clamp = false;
    float depth_slope_bias = 0;
};

/// Its viewport, scissor, cull mode, front face and line width are set by commands.
Pipeline make_pipeline(const Device& device, const PipelineRecipe& recipe);

} // namespace orrery::render
