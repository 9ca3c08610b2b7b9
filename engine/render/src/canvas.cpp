#include "canvas.hpp"

#include "vulkan/rendering.hpp"

namespace orrery::render {

Canvas::Canvas(const Device& device, VkExtent2D extent, VkSampleCountFlagBits samples)
    : device_(device),
      samples_(samples),
      picture_(device, {extent, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}) {}

VkRenderingAttachmentInfo Canvas::begin_picture(VkCommandBuffer commands, Color background) const {
    // Frames in flight share the canvas's images, so each waits for the last one's use of them.
    picture_.barrier(commands, use::copy_source.discarded(), use::color);
    return color_attachment(picture_.view(), Color{background.r, background.g, background.b, 1});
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
    VkRenderingAttachmentInfo depth = depth_attachment(depth_.view(), 0);
    depth.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    begin_rendering(commands, extent(), viewport, {&color, 1}, &depth);
}

void Canvas::begin_overlay(VkCommandBuffer commands) const {
    vkCmdEndRendering(commands);
    picture_.barrier(commands, use::color, use::color);
    begin_rendering(commands, extent(), color_attachment(picture_.view(), std::nullopt));
}

void Canvas::begin_overlay(VkCommandBuffer commands, Color background) const {
    begin_rendering(commands, extent(), begin_picture(commands, background));
}

const GpuImage& Canvas::finish(VkCommandBuffer commands) const {
    vkCmdEndRendering(commands);
    picture_.barrier(commands, use::color, use::copy_source);
    return picture_;
}

} // namespace orrery::render
