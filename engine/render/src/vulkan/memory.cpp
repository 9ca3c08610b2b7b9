#include "vulkan/memory.hpp"

#include <vk_mem_alloc.h>

namespace orrery::render {
namespace {

ImageView make_view(const Device& device, VkImage image, VkFormat format, const VkImageSubresourceRange& range) {
    return ImageView::make(device, vkCreateImageView,
                           {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                            .image = image,
                            .viewType = range.layerCount > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                            .format = format,
                            .subresourceRange = range},
                           "make a view of an image");
}

} // namespace

void FreeMemory::operator()(VmaAllocation allocation) const {
    vmaFreeMemory(allocator, allocation);
}

Buffer::Buffer(const Device& device, std::size_t size, VkBufferUsageFlags usage, Host host) : size_(size) {
    VmaAllocationCreateInfo wanted{.usage = VMA_MEMORY_USAGE_AUTO};
    if (host == Host::Writes) wanted.flags = VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT;
    if (host == Host::Reads) wanted.flags = VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
    if (host != Host::None) wanted.flags |= VMA_ALLOCATION_CREATE_MAPPED_BIT;
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer buffer = nullptr;
    VmaAllocation allocation = nullptr;
    VmaAllocationInfo got;
    check(vmaCreateBuffer(device.allocator(), &info, &wanted, &buffer, &allocation, &got),
          ("make a buffer of " + std::to_string(size) + " bytes").c_str());
    memory_ = Memory(allocation, {device.allocator()});
    buffer_ = {device, buffer};
    mapped_ = got.pMappedData;
}

void Buffer::write(std::span<const std::byte> bytes, std::size_t offset) {
    if (bytes.empty()) return;
    check(vmaCopyMemoryToAllocation(memory_.get_deleter().allocator, bytes.data(), memory_.get(), offset, bytes.size()),
          "write to a buffer");
}

const std::uint8_t* Buffer::read() const {
    check(vmaInvalidateAllocation(memory_.get_deleter().allocator, memory_.get(), 0, VK_WHOLE_SIZE), "read a buffer");
    return static_cast<const std::uint8_t*>(mapped_);
}

void barrier(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, Use before, Use after) {
    const VkImageMemoryBarrier2 change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                       .srcStageMask = before.stages,
                                       .srcAccessMask = before.access,
                                       .dstStageMask = after.stages,
                                       .dstAccessMask = after.access,
                                       .oldLayout = before.layout,
                                       .newLayout = after.layout,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image,
                                       .subresourceRange = range};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &change};
    vkCmdPipelineBarrier2(commands, &info);
}

void barrier_after_copies(VkCommandBuffer commands, VkPipelineStageFlags2 stages, VkAccessFlags2 access) {
    const VkMemoryBarrier2 written{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                                   .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                   .dstStageMask = stages,
                                   .dstAccessMask = access};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &written};
    vkCmdPipelineBarrier2(commands, &info);
}

GpuImage::GpuImage(const Device& device, const Shape& shape) : shape_(shape) {
    const bool recast = shape.view_format != VK_FORMAT_UNDEFINED;
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .flags = recast ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = shape.format,
                                 .extent = {shape.extent.width, shape.extent.height, 1},
                                 .mipLevels = shape.levels,
                                 .arrayLayers = shape.layers,
                                 .samples = shape.samples,
                                 .usage = shape.usage};
    const VmaAllocationCreateInfo wanted{.usage = VMA_MEMORY_USAGE_AUTO};
    VkImage image = nullptr;
    VmaAllocation allocation = nullptr;
    check(vmaCreateImage(device.allocator(), &info, &wanted, &image, &allocation, nullptr),
          ("make an image of " + std::to_string(info.extent.width) + "x" + std::to_string(info.extent.height)).c_str());
    memory_ = Memory(allocation, {device.allocator()});
    image_ = {device, image};
    view_ = make_view(device, image, recast ? shape.view_format : shape.format, whole());
}

ImageView GpuImage::layer_view(const Device& device, std::uint32_t layer) const {
    return make_view(device, image_, shape_.format, {whole().aspectMask, 0, 1, layer, 1});
}

void GpuImage::barrier(VkCommandBuffer commands, Use before, Use after) const {
    render::barrier(commands, image_, whole(), before, after);
}

VkImageSubresourceRange GpuImage::whole() const {
    const bool depth = shape_.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, shape_.levels, 0, shape_.layers};
}

} // namespace orrery::render
