// Beginning to draw on images.
#pragma once

#include "vulkan/memory.hpp"

#include <orrery/components/color.hpp>

#include <optional>

namespace orrery::render {

/// Each keeps what is drawn on it. With no colour to clear it to, one begins with the content that it has.
VkRenderingAttachmentInfo color_attachment(VkImageView view, std::optional<Color> clear);
VkRenderingAttachmentInfo depth_attachment(VkImageView view, float clear);

/// Starts drawing on attachments of that extent, with nothing culled and lines one pixel wide.
void begin_rendering(VkCommandBuffer commands, VkExtent2D extent, const VkViewport& viewport,
                     std::span<const VkRenderingAttachmentInfo> colors, const VkRenderingAttachmentInfo* depth);
/// The same on the whole of one attachment, with no depth.
void begin_rendering(VkCommandBuffer commands, VkExtent2D extent, const VkRenderingAttachmentInfo& color);
void set_view(VkCommandBuffer commands, const VkViewport& viewport, const VkRect2D& scissor);

inline VkViewport whole_viewport(VkExtent2D extent) {
    return {0, 0, static_cast<float>(extent.width), static_cast<float>(extent.height), 0, 1};
}

} // namespace orrery::render
