#include "vulkan/pipeline.hpp"

#include <array>

namespace orrery::render {
namespace {

using ShaderModule = Handle<VkShaderModule, vkDestroyShaderModule>;

ShaderModule load(const Device& device, embedded::Shader code) {
    if (code.empty()) return {};
    return ShaderModule::make(
        device, vkCreateShaderModule,
        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()},
        "load a shader");
}

} // namespace

Layout::Layout(const Device& device, std::span<const VkDescriptorType> bindings, std::uint32_t constants_size) {
    std::vector<VkDescriptorSetLayoutBinding> list;
    for (const VkDescriptorType type : bindings) list.push_back({count_of(list), type, 1, stages});
    set_ = decltype(set_)::make(device, vkCreateDescriptorSetLayout,
                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                 .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                 .bindingCount = count_of(list),
                                 .pBindings = list.data()},
                                "lay out descriptors");
    const VkPushConstantRange constants{stages, 0, constants_size};
    layout_ = decltype(layout_)::make(device, vkCreatePipelineLayout,
                                      {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = 1,
                                       .pSetLayouts = set_.address(),
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &constants},
                                      "lay out a pipeline");
}

VkWriteDescriptorSet descriptor(std::uint32_t binding, const VkDescriptorBufferInfo* uniforms) {
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
            .pBufferInfo = uniforms};
}

VkWriteDescriptorSet descriptor(std::uint32_t binding, const VkDescriptorImageInfo* image) {
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .pImageInfo = image};
}

Pipeline make_pipeline(const Device& device, const PipelineRecipe& recipe) {
    const ShaderModule vertex = load(device, recipe.vertex);
    const ShaderModule fragment = load(device, recipe.fragment);
    const VkSpecializationMapEntry constant{0, 0, sizeof recipe.variant};
    const VkSpecializationInfo variant{1, &constant, sizeof recipe.variant, &recipe.variant};
    const std::array<VkPipelineShaderStageCreateInfo, 2> stages{
        {{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = VK_SHADER_STAGE_VERTEX_BIT,
          .module = vertex,
          .pName = "main"},
         {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
          .module = fragment,
          .pName = "main",
          .pSpecializationInfo = &variant}}};

    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = count_of(recipe.bindings),
                                                     .pVertexBindingDescriptions = recipe.bindings.data(),
                                                     .vertexAttributeDescriptionCount = count_of(recipe.attributes),
                                                     .pVertexAttributeDescriptions = recipe.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = recipe.topology};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                        .depthClampEnable = recipe.depth_clamp,
                                                        .polygonMode = recipe.polygons,
                                                        .depthBiasEnable = recipe.depth_slope_bias != 0,
                                                        .depthBiasSlopeFactor = recipe.depth_slope_bias};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = recipe.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = recipe.depth_test != VK_COMPARE_OP_ALWAYS || recipe.depth_write,
        .depthWriteEnable = recipe.depth_write,
        .depthCompareOp = recipe.depth_test};

    const std::uint32_t colors = recipe.color_format == VK_FORMAT_UNDEFINED ? 0 : recipe.color_count;
    const VkPipelineColorBlendAttachmentState over{.blendEnable = recipe.blend,
                                                   .srcColorBlendFactor = recipe.mixing.new_color,
                                                   .dstColorBlendFactor = recipe.mixing.old_color,
                                                   .srcAlphaBlendFactor = recipe.mixing.new_alpha,
                                                   .dstAlphaBlendFactor = recipe.mixing.old_alpha,
                                                   .colorWriteMask =
                                                       VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                                       VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const std::array blends{over, over};
    const std::array color_formats{recipe.color_format, recipe.color_format};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colors,
                                                    .pAttachments = blends.data()};
    const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_CULL_MODE,
                              VK_DYNAMIC_STATE_FRONT_FACE, VK_DYNAMIC_STATE_LINE_WIDTH};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = count_of(changing),
                                                   .pDynamicStates = changing.data()};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = colors,
                                                .pColorAttachmentFormats = color_formats.data(),
                                                .depthAttachmentFormat = recipe.depth_format};

    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = recipe.fragment.empty() ? 1U : 2U,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = recipe.layout};
    VkPipeline pipeline = nullptr;
    check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &pipeline), "make a pipeline");
    return {device, pipeline};
}

} // namespace orrery::render
