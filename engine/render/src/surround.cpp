#include "surround.hpp"

#include "canvas.hpp"
#include "vulkan/rendering.hpp"

#include <algorithm>

namespace orrery::render {

// Tools blend their colours as they are shown, and the swapchain must still know that those are encoded.
Surround::Surround(const Device& device, VkExtent2D extent)
    : image_(device, {.extent = extent,
                      .format = Canvas::color_format,
                      .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                               VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                      .view_format = VK_FORMAT_B8G8R8A8_UNORM}) {}

const GpuImage& Surround::draw(VkCommandBuffer commands, const InsetFrame& frame, const GpuImage* picture) const {
    const VkExtent2D whole = extent();
    const Color backdrop{frame.backdrop.r, frame.backdrop.g, frame.backdrop.b, 1};
    image_.barrier(commands, use::copy_source.discarded(), use::color);
    begin_rendering(commands, whole, color_attachment(image_.view(), backdrop));

    if (picture && frame.left < whole.width && frame.top < whole.height) {
        vkCmdEndRendering(commands);
        constexpr VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        const VkExtent2D has = picture->shape().extent;
        const VkImageCopy region{layer,
                                 {},
                                 layer,
                                 {static_cast<int>(frame.left), static_cast<int>(frame.top), 0},
                                 {std::min({has.width, frame.size.width, whole.width - frame.left}),
                                  std::min({has.height, frame.size.height, whole.height - frame.top}), 1}};
        image_.barrier(commands, use::color, use::copy_target);
        vkCmdCopyImage(commands, *picture, use::copy_source.layout, image_, use::copy_target.layout, 1, &region);
        image_.barrier(commands, use::copy_target, use::color);
        begin_rendering(commands, whole, color_attachment(image_.view(), std::nullopt));
    }
    if (frame.draw_over) frame.draw_over(commands);
    vkCmdEndRendering(commands);
    image_.barrier(commands, use::color, use::copy_source);
    return image_;
}

} // namespace orrery::render
