#include "vulkan/handle.hpp"

#include <orrery/ecs/error.hpp>

namespace orrery::render {

std::string describe(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "the computer is out of memory (VK_ERROR_OUT_OF_HOST_MEMORY)";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the device is out of memory (VK_ERROR_OUT_OF_DEVICE_MEMORY)";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver did not start (VK_ERROR_INITIALIZATION_FAILED)";
    case VK_ERROR_DEVICE_LOST: return "the device was reset or removed (VK_ERROR_DEVICE_LOST)";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the validation layer is not installed (VK_ERROR_LAYER_NOT_PRESENT)";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension (VK_ERROR_EXTENSION_NOT_PRESENT)";
    case VK_ERROR_FEATURE_NOT_PRESENT: return "the device lacks a feature (VK_ERROR_FEATURE_NOT_PRESENT)";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no driver could be loaded (VK_ERROR_INCOMPATIBLE_DRIVER)";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone (VK_ERROR_SURFACE_LOST_KHR)";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "the window is in use (VK_ERROR_NATIVE_WINDOW_IN_USE_KHR)";
    default: return "the driver gave VkResult " + std::to_string(result);
    }
}

void check(VkResult result, const char* doing) {
    if (result < 0) throw Error(std::string("Vulkan could not ") + doing + ": " + describe(result));
}

} // namespace orrery::render
