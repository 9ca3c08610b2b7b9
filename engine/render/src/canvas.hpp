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
    void begin_scene(VkCommandBuffer commands, const VkViewport& viewport, Color background) const;
    void begin_overlay(VkCommandBuffer commands, const VkViewport& viewport) const;
    /// Ends the scene or the overlay, and gives the picture, ready to be copied.
    const GpuImage& finish(VkCommandBuffer commands) const;

private:
    GpuImage picture_;
    GpuImage depth_;
    GpuImage multisampled_; ///< none with one sample
};

} // namespace orrery::render
