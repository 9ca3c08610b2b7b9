#include "canvas.hpp"

#include "vulkan/pipeline.hpp"

namespace orrery::render {

Canvas::Canvas(const Device& device, VkExtent2D extent, VkSampleCountFlagBits samples)
    : picture_(device, {extent, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
      depth_(device, {extent, depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples}) {
    if (samples != VK_SAMPLE_COUNT_1_BIT)
        multisampled_ = GpuImage(device, {extent, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples});
}

void Canvas::begin_scene(VkCommandBuffer commands, const VkViewport& viewport, Color background) const {
    // Frames in flight share these images, so each waits for the last one's use of them.
    picture_.barrier(commands, use::copy_source.discarded(), use::color);
    depth_.barrier(commands, use::depth.discarded(), use::depth);
    VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                    .imageView = picture_.view(),
                                    .imageLayout = use::color.layout,
                                    .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                    .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                    .clearValue = {.color = {{background.r, background.g, background.b, 1}}}};
    if (multisampled_) {
        multisampled_.barrier(commands, use::color.discarded(), use::color);
        color.imageView = multisampled_.view();
        color.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = picture_.view();
        color.resolveImageLayout = use::color.layout;
    }
    const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = depth_.view(),
                                          .imageLayout = use::depth.layout,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                          .clearValue = {.depthStencil = {0, 0}}};
    begin_rendering(commands, extent(), viewport, &color, &depth);
}

void Canvas::begin_overlay(VkCommandBuffer commands, const VkViewport& viewport) const {
    vkCmdEndRendering(commands);
    picture_.barrier(commands, use::color, use::color);
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = picture_.view(),
                                          .imageLayout = use::color.layout,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    begin_rendering(commands, extent(), viewport, &color, nullptr);
}

const GpuImage& Canvas::finish(VkCommandBuffer commands) const {
    vkCmdEndRendering(commands);
    picture_.barrier(commands, use::color, use::copy_source);
    return picture_;
}

} // namespace orrery::render
