#include "flat/sheet.hpp"

namespace orrery::render {

void Sheet::fit(VkExtent2D wanted) {
    if (image_ && same(extent(), wanted)) return;
    release();
    image_ = GpuImage(device_, {wanted, format_, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
}

void Sheet::release() {
    if (image_) transfers_.retire(std::exchange(image_, {}));
    has_content_ = false;
}

VkRenderingAttachmentInfo Sheet::open(VkCommandBuffer commands, Color clear) const {
    image_.barrier(commands, use::sampled.discarded(), use::color);
    return color_attachment(image_.view(), clear);
}

void Sheet::close(VkCommandBuffer commands) {
    image_.barrier(commands, use::color, use::sampled);
    has_content_ = true;
}

} // namespace orrery::render
