// Buffers and images, each with the memory under it.
#pragma once

#include "vulkan/device.hpp"

struct VmaAllocation_T;

namespace orrery::render {

struct FreeMemory {
    VmaAllocator_T* allocator;
    void operator()(VmaAllocation_T* allocation) const;
};
using Memory = std::unique_ptr<VmaAllocation_T, FreeMemory>;

class Buffer {
public:
    enum class Host : std::uint8_t { None, Writes, Reads };

    Buffer() = default;
    Buffer(const Device& device, std::size_t size, VkBufferUsageFlags usage, Host host);

    operator VkBuffer() const { return buffer_; }
    std::size_t size() const { return size_; }

    void write(std::span<const std::byte> bytes, std::size_t offset = 0);
    /// What the device has finished writing.
    const std::uint8_t* read() const;

private:
    Memory memory_;
    Handle<VkBuffer, vkDestroyBuffer> buffer_;
    std::size_t size_ = 0;
    void* mapped_ = nullptr;
};

/// One way of using an image: a side of a barrier.
struct Use {
    VkImageLayout layout;
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;

    /// The same, with the image's content no longer wanted.
    constexpr Use discarded() const { return {VK_IMAGE_LAYOUT_UNDEFINED, stages, access}; }
};

namespace use {
inline constexpr Use none{VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_2_NONE, VK_ACCESS_2_NONE};
inline constexpr Use copy_source{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                                 VK_ACCESS_2_TRANSFER_READ_BIT};
inline constexpr Use copy_target{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                                 VK_ACCESS_2_TRANSFER_WRITE_BIT};
inline constexpr Use sampled{VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                             VK_ACCESS_2_SHADER_SAMPLED_READ_BIT};
inline constexpr Use color{VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                           VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
inline constexpr Use depth{VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                           VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                           VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                               VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
} // namespace use

void barrier(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, Use before, Use after);
/// Makes all earlier copies into buffers visible to a later reader.
void barrier_after_copies(VkCommandBuffer commands, VkPipelineStageFlags2 stages, VkAccessFlags2 access);

inline bool same(VkExtent2D a, VkExtent2D b) {
    return a.width == b.width && a.height == b.height;
}

class GpuImage {
public:
    struct Shape {
        VkExtent2D extent{};
        VkFormat format = VK_FORMAT_UNDEFINED;
        VkImageUsageFlags usage = 0;
        VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
        std::uint32_t levels = 1;
        std::uint32_t layers = 1;
        /// If it is drawn on in another format than its own.
        VkFormat view_format = VK_FORMAT_UNDEFINED;
    };

    GpuImage() = default;
    GpuImage(const Device& device, const Shape& shape);

    operator VkImage() const { return image_; }
    const Shape& shape() const { return shape_; }
    /// Of all its levels and layers.
    VkImageView view() const { return view_; }
    ImageView layer_view(const Device& device, std::uint32_t layer) const;

    void barrier(VkCommandBuffer commands, Use before, Use after) const;

private:
    VkImageSubresourceRange whole() const;

    Shape shape_;
    Memory memory_;
    Handle<VkImage, vkDestroyImage> image_;
    ImageView view_;
};

} // namespace orrery::render
