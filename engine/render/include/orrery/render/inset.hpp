// For a tool that shows a game in a part of its window, and draws the rest with Vulkan itself.
#pragma once

#include <orrery/render.hpp>

namespace orrery {

/// The renderer's own. It uses Vulkan 1.3 with dynamic rendering.
struct VulkanHandles {
    void* instance = nullptr;
    void* physical_device = nullptr;
    void* device = nullptr;
    void* queue = nullptr;
    std::uint32_t queue_family = 0;
};

/// One frame of such a window. Places and sizes are in the display's own pixels.
struct InsetFrame {
    PictureSize window;
    /// Fills the window around the picture.
    Color backdrop{0, 0, 0, 1};

    /// With none, the last picture is shown again, which costs next to nothing.
    const FramePacket* packet = nullptr;
    /// The picture's place. What lies outside the window is cut off, and with no area there is none.
    std::uint32_t left = 0, top = 0;
    PictureSize size{0, 0};
    float scale = 1;

    /// Given a VkCommandBuffer, records what goes over both. Rendering has begun on one attachment of the window's
    /// size, in VK_FORMAT_B8G8R8A8_UNORM: its colours and the backdrop's are sRGB. At most two frames are in flight.
    std::function<void(void* commands)> draw_over;
};

} // namespace orrery
