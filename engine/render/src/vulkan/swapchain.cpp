#include "vulkan/swapchain.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>

namespace orrery::render {

VkSurfaceFormatKHR Swapchain::choose_format() const {
    const auto offered = list_of<VkSurfaceFormatKHR>("ask about the window", vkGetPhysicalDeviceSurfaceFormatsKHR,
                                                     device_.physical(), surface_);
    for (const VkFormat format :
         {VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_A8B8G8R8_SRGB_PACK32})
        for (const VkSurfaceFormatKHR& offer : offered)
            if (offer.format == format && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return offer;
    throw Error("Vulkan offers no sRGB format of 8 bits a channel for the window");
}

std::optional<VkExtent2D> Swapchain::fit(VkExtent2D wanted) {
    if (!same(wanted, wanted_)) {
        wanted_ = wanted;
        stale_ = true;
        tried_to_improve_ = false;
    }
    if (!stale_) return extent_;

    VkSurfaceCapabilitiesKHR can;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), surface_, &can), "ask about the window");
    VkExtent2D extent = can.currentExtent;
    if (extent.width == UINT32_MAX) // the window takes its size from the images
        extent = {std::min(std::max(wanted.width, can.minImageExtent.width), can.maxImageExtent.width),
                  std::min(std::max(wanted.height, can.minImageExtent.height), can.maxImageExtent.height)};
    if (extent.width == 0 || extent.height == 0) return std::nullopt;
    if (!(can.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        throw Error("Vulkan cannot copy a picture to the window: its images lack VK_IMAGE_USAGE_TRANSFER_DST_BIT");

    device_.wait_until_idle();
    const VkSurfaceFormatKHR format = choose_format();
    // The lowest bit is OPAQUE wherever that is offered.
    const auto alpha =
        static_cast<VkCompositeAlphaFlagBitsKHR>(can.supportedCompositeAlpha & -can.supportedCompositeAlpha);
    const auto old = std::move(chain_); // retired even if making the next one fails
    chain_ = decltype(chain_)::make(
        device_, vkCreateSwapchainKHR,
        {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
         .surface = surface_,
         .minImageCount = std::min(std::max(can.minImageCount, 3U), can.maxImageCount ? can.maxImageCount : UINT32_MAX),
         .imageFormat = format.format,
         .imageColorSpace = format.colorSpace,
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
         .preTransform = can.currentTransform,
         .compositeAlpha = alpha,
         .presentMode = VK_PRESENT_MODE_FIFO_KHR,
         .clipped = VK_TRUE,
         .oldSwapchain = old},
        "make the window's images");
    images_ =
        list_of<VkImage>("get the window's images", vkGetSwapchainImagesKHR, VkDevice{device_}, VkSwapchainKHR{chain_});
    drawn_.clear();
    while (drawn_.size() < images_.size()) drawn_.push_back(device_.make_semaphore());

    format_ = format.format;
    extent_ = extent;
    stale_ = false;
    return extent;
}

void Swapchain::record_copy(VkCommandBuffer commands, VkImage from, VkImage to) const {
    constexpr VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    constexpr VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    barrier(commands, to, whole, use::copy_target.discarded(), use::copy_target);
    if (format_ == VK_FORMAT_B8G8R8A8_SRGB || format_ == VK_FORMAT_B8G8R8A8_UNORM) {
        const VkImageCopy region{layer, {}, layer, {}, {extent_.width, extent_.height, 1}};
        vkCmdCopyImage(commands, from, use::copy_source.layout, to, use::copy_target.layout, 1, &region);
    } else {
        const VkOffset3D corner{static_cast<int>(extent_.width), static_cast<int>(extent_.height), 1};
        const VkImageBlit region{layer, {{}, corner}, layer, {{}, corner}};
        vkCmdBlitImage(commands, from, use::copy_source.layout, to, use::copy_target.layout, 1, &region,
                       VK_FILTER_NEAREST);
    }
    barrier(commands, to, whole, use::copy_target,
            {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_NONE});
}

void Swapchain::present(Frame& frame, const GpuImage& picture) {
    const auto note = [&](VkResult result, const char* doing) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR)
            stale_ = true;
        else if (result == VK_SUBOPTIMAL_KHR)
            stale_ |= !std::exchange(tried_to_improve_, true);
        else
            check(result, doing);
    };

    // A hidden window may never free an image, and the game has to go on.
    constexpr std::uint64_t patience_ns = 250'000'000;
    std::uint32_t index = 0;
    const VkResult acquired = vkAcquireNextImageKHR(device_, chain_, patience_ns, frame.image_free(), nullptr, &index);
    note(acquired, "get an image from the window");
    if (acquired != VK_SUCCESS && acquired != VK_SUBOPTIMAL_KHR) return frame.submit();

    record_copy(frame.commands(), picture, images_[index]);
    frame.submit(drawn_[index]);
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = drawn_[index].address(),
                                .swapchainCount = 1,
                                .pSwapchains = chain_.address(),
                                .pImageIndices = &index};
    note(vkQueuePresentKHR(device_.queue(), &info), "show a frame");
}

} // namespace orrery::render
