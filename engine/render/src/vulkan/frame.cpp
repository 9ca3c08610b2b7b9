#include "vulkan/frame.hpp"

namespace orrery::render {

Frame::Frame(const Device& device, Transfers& transfers)
    : device_(device),
      transfers_(transfers),
      pool_(CommandPool::make(device, vkCreateCommandPool,
                              {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                               .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                               .queueFamilyIndex = device.queue_family()},
                              "make a command pool")),
      done_(Fence::make(device, vkCreateFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "make a fence")),
      image_free_(device.make_semaphore()) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &info, &commands_), "make a command buffer");
}

void Frame::begin() {
    wait();
    data_used_ = 0;
    check(vkResetCommandPool(device_, pool_, 0), "start a frame");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &info), "start a frame");
}

Frame::Slice Frame::store(std::span<const std::byte> bytes) {
    constexpr std::size_t alignment = 256; // the most that Vulkan lets a device ask of a uniform buffer
    const std::size_t size = (bytes.size() / alignment + 1) * alignment;
    if (data_used_ + size > data_.size()) {
        Buffer larger(device_, (data_.size() + size) * 3 / 2,
                      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, Buffer::Host::Writes);
        transfers_.retire(std::exchange(data_, std::move(larger)));
        data_used_ = 0;
    }
    data_.write(bytes, data_used_);
    return {data_, std::exchange(data_used_, data_used_ + size)};
}

void Frame::submit(VkSemaphore drawn) {
    check(vkEndCommandBuffer(commands_), "record a frame");
    const VkCommandBufferSubmitInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                             .commandBuffer = commands_};
    const VkSemaphoreSubmitInfo wait{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = image_free_,
                                     .stageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT};
    const VkSemaphoreSubmitInfo signal{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                       .semaphore = drawn,
                                       .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                             .waitSemaphoreInfoCount = drawn ? 1U : 0U,
                             .pWaitSemaphoreInfos = &wait,
                             .commandBufferInfoCount = 1,
                             .pCommandBufferInfos = &commands,
                             .signalSemaphoreInfoCount = drawn ? 1U : 0U,
                             .pSignalSemaphoreInfos = &signal};
    check(vkResetFences(device_, 1, done_.address()), "submit a frame");
    check(vkQueueSubmit2(device_.queue(), 1, &info, done_), "submit a frame");
    in_flight_ = true;
    retired_ = transfers_.submitted();
}

void Frame::wait() {
    if (!in_flight_) return;
    check(vkWaitForFences(device_, 1, done_.address(), VK_TRUE, UINT64_MAX), "finish a frame");
    in_flight_ = false;
    retired_ = {};
}

} // namespace orrery::render
