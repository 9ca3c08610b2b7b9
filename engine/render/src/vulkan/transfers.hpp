#pragma once

#include "vulkan/memory.hpp"

namespace orrery::render {

/// What is on its way to the device, and what is on its way out. Neither makes the processor wait.
class Transfers {
public:
    /// What must outlive the frame that it was handed to, and all frames before.
    struct Retired {
        std::vector<Buffer> buffers;
        std::vector<GpuImage> images;
    };

    explicit Transfers(const Device& device) : device_(device) {}

    /// Vertices and indices, end to end. Like an image, they are in place for the next frame, and leave by `retire`.
    Buffer upload(std::span<const std::span<const std::byte>> pieces);
    /// An image to sample. Its smaller levels are made from the pixels.
    GpuImage upload(VkExtent2D extent, VkFormat format, std::uint32_t levels, std::span<const std::uint8_t> pixels);

    void retire(Buffer buffer) { retired_.buffers.push_back(std::move(buffer)); }
    void retire(GpuImage image) { retired_.images.push_back(std::move(image)); }

    /// Records the copies that are waiting. They wait on until `submitted`, so a frame that fails loses none.
    void record(VkCommandBuffer commands) const;
    Retired submitted();

private:
    struct BufferCopy {
        VkBuffer from;
        VkBuffer to;
        VkDeviceSize size;
    };
    struct ImageCopy {
        VkBuffer from;
        VkImage to;
        VkExtent2D extent;
        std::uint32_t levels;
    };

    VkBuffer stage(std::span<const std::span<const std::byte>> pieces, std::size_t size);
    static void record(VkCommandBuffer commands, const ImageCopy& copy);

    const Device& device_;
    std::vector<BufferCopy> buffer_copies_;
    std::vector<ImageCopy> image_copies_;
    Retired retired_;
};

} // namespace orrery::render
