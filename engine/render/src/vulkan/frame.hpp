#pragma once

#include "vulkan/transfers.hpp"

namespace orrery::render {

/// The commands and data of one frame in flight.
class Frame {
public:
    /// A place in a buffer.
    struct Slice {
        VkBuffer buffer = nullptr;
        VkDeviceSize offset = 0;
    };

    Frame(const Device& device, Transfers& transfers);

    /// Waits until the device is done with this frame's last use, and starts its commands afresh.
    void begin();
    VkCommandBuffer commands() const { return commands_; }
    /// Copies vertex or uniform data to where this frame's commands can read it.
    Slice store(std::span<const std::byte> bytes);

    /// For the swapchain to signal when its image is free.
    VkSemaphore image_free() const { return image_free_; }
    /// With a semaphore, the frame's copies wait for image_free, and it signals `drawn` at its end.
    void submit(VkSemaphore drawn = nullptr);
    void wait();

private:
    const Device& device_;
    Transfers& transfers_;
    CommandPool pool_;
    VkCommandBuffer commands_ = nullptr;
    Fence done_;
    bool in_flight_ = false;
    Semaphore image_free_;
    Buffer data_;
    std::size_t data_used_ = 0;
    Transfers::Retired retired_;
};

} // namespace orrery::render
