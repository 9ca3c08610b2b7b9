#include "canvas.hpp"

#include "vulkan/pipeline.hpp"

namespace orrery::render {

Canvas::Canvas(const Device& device, VkExtent2D extent, VkSampleCountFlagBits samples)
    : device_(device),
      samples_(samples),
      picture_(device, {extent, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}) {}

VkRenderingAttachmentInfo Canvas::begin_picture(VkCommandBuffer commands, Color background) const {
    // Frames in flight share the canvas's images, so each waits for the last one's use of them.
    picture_.barrier(commands, use::copy_source.discarded(), use::color);
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = picture_.view(),
            .imageLayout = use::color.layout,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = {.color = {{background.r, background.g, background.b, 1}}}};
}

void Canvas::begin_scene(VkCommandBuffer commands, const VkViewport& viewport, Color background) {
    if (!depth_)
        depth_ = GpuImage(device_, {extent(), depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples_});
    if (!multisampled_ && samples_ != VK_SAMPLE_COUNT_1_BIT)
        multisampled_ = GpuImage(device_, {extent(), color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples_});

    VkRenderingAttachmentInfo color = begin_picture(commands, background);
    depth_.barrier(commands, use::depth.discarded(), use::depth);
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
    begin_rendering(commands, extent(), viewport, {&color, 1}, &depth);
}

void Canvas::begin_overlay(VkCommandBuffer commands) const {
    vkCmdEndRendering(commands);
    picture_.barrier(commands, use::color, use::color);
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = picture_.view(),
                                          .imageLayout = use::color.layout,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    begin_rendering(commands, extent(), whole_viewport(extent()), {&color, 1}, nullptr);
}

void Canvas::begin_overlay(VkCommandBuffer commands, Color background) const {
    const VkRenderingAttachmentInfo color = begin_picture(commands, background);
    begin_rendering(commands, extent(), whole_viewport(extent()), {&color, 1}, nullptr);
}

const GpuImage& Canvas::finish(VkCommandBuffer commands) const {
    vkCmdEndRendering(commands);
    picture_.barrier(commands, use::color, use::copy_source);
    return picture_;
}

} // namespace orrery::render
