#pragma once

#include "vulkan/frame.hpp"

#include <optional>

namespace orrery::render {

/// The images that a window shows.
class Swapchain {
public:
    Swapchain(const Device& device, VkSurfaceKHR surface) : device_(device), surface_(surface) {}

    /// Remakes the images if the window has changed. Gives their extent, which is the window's if that differs from
    /// `wanted`, or nothing while it has no area.
    std::optional<VkExtent2D> fit(VkExtent2D wanted);

    /// Ends the frame with a copy of `picture` to the window, and submits it. The picture is B8G8R8A8_SRGB, of the
    /// fitted extent and ready to be copied. If the window can take none now, the frame is submitted without.
    void present(Frame& frame, const GpuImage& picture);

private:
    VkSurfaceFormatKHR choose_format() const;
    void record_copy(VkCommandBuffer commands, VkImage from, VkImage to) const;

    const Device& device_;
    VkSurfaceKHR surface_;
    std::vector<Semaphore> drawn_; ///< one an image, since only acquiring an image again shows its wait to be over
    Handle<VkSwapchainKHR, vkDestroySwapchainKHR> chain_;
    std::vector<VkImage> images_;
    VkFormat format_ = VK_FORMAT_UNDEFINED;
    VkExtent2D wanted_{};
    VkExtent2D extent_{};
    bool stale_ = true;
    bool tried_to_improve_ = false; ///< once a size, since some displays call every swapchain suboptimal
};

} // namespace orrery::render
