#include "vulkan/rendering.hpp"

namespace orrery::render {

VkRenderingAttachmentInfo color_attachment(VkImageView view, std::optional<Color> clear) {
    const Color value = clear.value_or(Color());
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view,
            .imageLayout = use::color.layout,
            .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = {.color = {{value.r, value.g, value.b, value.a}}}};
}

VkRenderingAttachmentInfo depth_attachment(VkImageView view, float clear) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view,
            .imageLayout = use::depth.layout,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = {.depthStencil = {clear, 0}}};
}

void begin_rendering(VkCommandBuffer commands, VkExtent2D extent, const VkViewport& viewport,
                     std::span<const VkRenderingAttachmentInfo> colors, const VkRenderingAttachmentInfo* depth) {
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, extent},
                               .layerCount = 1,
                               .colorAttachmentCount = count_of(colors),
                               .pColorAttachments = colors.data(),
                               .pDepthAttachment = depth};
    vkCmdBeginRendering(commands, &info);
    set_view(commands, viewport, info.renderArea);
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vkCmdSetLineWidth(commands, 1);
}

void begin_rendering(VkCommandBuffer commands, VkExtent2D extent, const VkRenderingAttachmentInfo& color) {
    begin_rendering(commands, extent, whole_viewport(extent), {&color, 1}, nullptr);
}

void set_view(VkCommandBuffer commands, const VkViewport& viewport, const VkRect2D& scissor) {
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &scissor);
}

} // namespace orrery::render
