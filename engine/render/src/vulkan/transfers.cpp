#include "vulkan/transfers.hpp"

#include <algorithm>

namespace orrery::render {

VkBuffer Transfers::stage(std::span<const std::span<const std::byte>> pieces, std::size_t size) {
    Buffer& staging =
        retired_.buffers.emplace_back(device_, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Buffer::Host::Writes);
    std::size_t offset = 0;
    for (const auto piece : pieces) {
        staging.write(piece, offset);
        offset += piece.size();
    }
    return staging;
}

Buffer Transfers::upload(std::span<const std::span<const std::byte>> pieces) {
    std::size_t size = 0;
    for (const auto piece : pieces) size += piece.size();
    if (size == 0) return {};
    Buffer buffer(device_, size,
                  VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                      VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                  Buffer::Host::None);
    buffer_copies_.push_back({stage(pieces, size), buffer, size});
    return buffer;
}

GpuImage Transfers::upload(VkExtent2D extent, VkFormat format, std::uint32_t levels,
                           std::span<const std::uint8_t> pixels) {
    GpuImage image(device_, {.extent = extent,
                             .format = format,
                             .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                             .levels = levels});
    const auto bytes = std::as_bytes(pixels);
    image_copies_.push_back({stage({&bytes, 1}, bytes.size()), image, extent, levels});
    return image;
}

void Transfers::record(VkCommandBuffer commands) const {
    for (const BufferCopy& copy : buffer_copies_) {
        const VkBufferCopy region{.size = copy.size};
        vkCmdCopyBuffer(commands, copy.from, copy.to, 1, &region);
    }
    if (!buffer_copies_.empty())
        barrier_after_copies(commands, VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT,
                             VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_INDEX_READ_BIT);
    for (const ImageCopy& copy : image_copies_) record(commands, copy);
}

void Transfers::record(VkCommandBuffer commands, const ImageCopy& copy) {
    const auto levels = [](std::uint32_t first, std::uint32_t count) {
        return VkImageSubresourceRange{VK_IMAGE_ASPECT_COLOR_BIT, first, count, 0, 1};
    };
    const auto corner = [&](std::uint32_t level) {
        return VkOffset3D{std::max(1, static_cast<int>(copy.extent.width >> level)),
                          std::max(1, static_cast<int>(copy.extent.height >> level)), 1};
    };
    barrier(commands, copy.to, levels(0, copy.levels), use::none, use::copy_target);
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {copy.extent.width, copy.extent.height, 1}};
    vkCmdCopyBufferToImage(commands, copy.from, copy.to, use::copy_target.layout, 1, &region);
    barrier(commands, copy.to, levels(0, 1), use::copy_target, use::copy_source);
    for (std::uint32_t level = 1; level < copy.levels; ++level) {
        const VkImageBlit halve{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                                .srcOffsets = {{}, corner(level - 1)},
                                .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                .dstOffsets = {{}, corner(level)}};
        vkCmdBlitImage(commands, copy.to, use::copy_source.layout, copy.to, use::copy_target.layout, 1, &halve,
                       VK_FILTER_LINEAR);
        barrier(commands, copy.to, levels(level, 1), use::copy_target, use::copy_source);
    }
    barrier(commands, copy.to, levels(0, copy.levels), use::copy_source, use::sampled);
}

Transfers::Retired Transfers::submitted() {
    buffer_copies_.clear();
    image_copies_.clear();
    return std::exchange(retired_, {});
}

} // namespace orrery::render
