#pragma once

#include "vulkan/memory.hpp"

#include <orrery/components/color.hpp>

namespace orrery::render {

/// The images that a frame is drawn on. A frame is the scene, which has depth and is multisampled, and then the
/// overlay, which is neither. A window and a capture both copy the result.
class Canvas {
public:
    static constexpr VkFormat color_format = VK_FORMAT_B8G8R8A8_SRGB;
    static constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

    Canvas(const Device& device, VkExtent2D extent, VkSampleCountFlagBits samples);

    VkExtent2D extent() const { return picture_.shape().extent; }

    /// The viewport is the whole picture's, of which the canvas may hold a part.
    void begin_scene(VkCommandBuffer commands, const VkViewport& viewport, Color background);
    /// Ends the scene.
    void begin_overlay(VkCommandBuffer commands) const;
    /// For a frame with no scene.
    void begin_overlay(VkCommandBuffer commands, Color background) const;
    /// Ends the scene or the overlay, and gives the picture, ready to be copied.
    const GpuImage& finish(VkCommandBuffer commands) const;

private:
    VkRenderingAttachmentInfo begin_picture(VkCommandBuffer commands, Color background) const;

    const Device& device_;
    VkSampleCountFlagBits samples_;
    GpuImage picture_;
    GpuImage depth_;        ///< none until there is a scene
    GpuImage multisampled_; ///< likewise, and none with one sample
};

} // namespace orrery::render
