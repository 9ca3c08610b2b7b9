#pragma once

#include "vulkan/handle.hpp"

#include <memory>
#include <span>

struct VmaAllocator_T;

namespace orrery::render {

/// The device that draws, with its one queue and its memory.
class Device {
public:
    /// Takes the strongest device that has what the renderer needs, and can show on `surface` if there is one.
    Device(VkInstance instance, VkSurfaceKHR surface, bool software_only);

    operator VkDevice() const { return device_.get(); }
    VkPhysicalDevice physical() const { return physical_; }
    VkQueue queue() const { return queue_; }
    std::uint32_t queue_family() const { return family_; }
    VmaAllocator_T* allocator() const { return allocator_.get(); }
    const VkPhysicalDeviceProperties& properties() const { return properties_; }
    /// Those that are turned on.
    const VkPhysicalDeviceFeatures& features() const { return features_; }

    /// Sets the bindings of set 0 for the draws that follow.
    void push_descriptors(VkCommandBuffer commands, VkPipelineLayout layout,
                          std::span<const VkWriteDescriptorSet> writes) const {
        push_descriptors_(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, count_of(writes), writes.data());
    }

    Semaphore make_semaphore() const;
    void wait_until_idle() const { check(vkDeviceWaitIdle(*this), "finish drawing"); }

private:
    struct Destroy {
        void operator()(VkDevice device) const;
        void operator()(VmaAllocator_T* allocator) const;
    };

    void choose(VkInstance instance, VkSurfaceKHR surface, bool software_only);

    VkPhysicalDevice physical_ = nullptr;
    VkPhysicalDeviceProperties properties_{};
    VkPhysicalDeviceFeatures features_{};
    std::uint32_t family_ = 0;
    std::unique_ptr<VkDevice_T, Destroy> device_;
    std::unique_ptr<VmaAllocator_T, Destroy> allocator_;
    VkQueue queue_ = nullptr;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors_ = nullptr;
};

} // namespace orrery::render
