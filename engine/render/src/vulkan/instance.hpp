#pragma once

#include "vulkan/handle.hpp"

#include <memory>

namespace orrery::render {

/// The connection to Vulkan's drivers.
class VulkanInstance {
public:
    /// With `validate`, the validation layer's warnings and errors are logged as errors.
    VulkanInstance(const std::vector<std::string>& extensions, bool validate);

    operator VkInstance() const { return instance_.get(); }

private:
    struct Destroy {
        void operator()(VkInstance instance) const { vkDestroyInstance(instance, nullptr); }
    };
    static void destroy_messenger(VkInstance instance, VkDebugUtilsMessengerEXT messenger,
                                  const VkAllocationCallbacks* allocator);

    std::unique_ptr<VkInstance_T, Destroy> instance_;
    Handle<VkDebugUtilsMessengerEXT, destroy_messenger, VkInstance> messenger_;
};

} // namespace orrery::render
