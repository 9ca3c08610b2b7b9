#pragma once

#include "vulkan/rendering.hpp"
#include "vulkan/transfers.hpp"

namespace orrery::render {

/// An image that is drawn on, and then sampled. It may be dropped while a frame in flight still uses it.
class Sheet {
public:
    Sheet(const Device& device, Transfers& transfers, VkFormat format)
        : device_(device), transfers_(transfers), format_(format) {}
    Sheet(const Sheet&) = delete;
    ~Sheet() { release(); }

    /// A new extent loses the content.
    void fit(VkExtent2D extent);
    void release();

    VkExtent2D extent() const { return image_.shape().extent; }
    /// Null until it is fitted.
    VkImageView view() const { return image_.view(); }
    bool has_content() const { return has_content_; }

    /// Clears it, has `record` draw on it, and leaves it ready to be sampled.
    void draw(VkCommandBuffer commands, Color clear, auto record) {
        begin_rendering(commands, extent(), open(commands, clear));
        record();
        vkCmdEndRendering(commands);
        close(commands);
    }
    /// Makes it ready to be drawn on. The attachment clears it.
    VkRenderingAttachmentInfo open(VkCommandBuffer commands, Color clear) const;
    /// Makes it ready to be sampled, once the rendering has ended.
    void close(VkCommandBuffer commands);

private:
    const Device& device_;
    Transfers& transfers_;
    VkFormat format_;
    GpuImage image_;
    bool has_content_ = false;
};

} // namespace orrery::render
