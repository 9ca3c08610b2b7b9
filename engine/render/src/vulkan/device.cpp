#include "vulkan/device.hpp"

#include "vulkan/drivers.hpp"

#include <vk_mem_alloc.h>

#include <algorithm>
#include <expected>

namespace orrery::render {
namespace {

std::vector<const char*> needed_extensions(VkSurfaceKHR surface) {
    std::vector<const char*> names{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    if (surface) names.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    return names;
}

int strength(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
    }
}

/// The queue family to draw with, or why the device will not do.
std::expected<std::uint32_t, std::string> examine(VkPhysicalDevice device, const VkPhysicalDeviceProperties& properties,
                                                  VkSurfaceKHR surface, bool software_only) {
    if (software_only && properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
        return std::unexpected("is not the software device");
    if (properties.apiVersion < VK_API_VERSION_1_3) return std::unexpected("lacks Vulkan 1.3");

    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(device, &features);
    if (!features.fillModeNonSolid) return std::unexpected("lacks fillModeNonSolid");
    if (!features.depthClamp) return std::unexpected("lacks depthClamp");
    if (!features.shaderClipDistance) return std::unexpected("lacks shaderClipDistance");
    VkFormatProperties light_maps;
    vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_R16G16B16A16_UNORM, &light_maps);
    if (!(light_maps.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT))
        return std::unexpected("cannot blend R16G16B16A16_UNORM");

    const auto extensions =
        list_of<VkExtensionProperties>("list extensions", vkEnumerateDeviceExtensionProperties, device, nullptr);
    for (const std::string name : needed_extensions(surface))
        if (std::ranges::none_of(extensions, [&](const auto& has) { return name == has.extensionName; }))
            return std::unexpected("lacks " + name);

    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    for (std::uint32_t family = 0; family < count; ++family) {
        VkBool32 shows = VK_TRUE;
        if (surface && vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &shows) != VK_SUCCESS) continue;
        if (shows && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) return family;
    }
    return std::unexpected(surface ? "cannot draw to this window" : "has no graphics queue");
}

} // namespace

void Device::choose(VkInstance instance, VkSurfaceKHR surface, bool software_only) {
    // The loader fails here when its drivers find no hardware.
    std::uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS || count == 0)
        fail_without_device("the drivers found none");

    std::string refusals;
    for (VkPhysicalDevice device : list_of<VkPhysicalDevice>("list devices", vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(device, &properties);
        const auto family = examine(device, properties, surface, software_only);
        if (!family) {
            refusals += std::string(refusals.empty() ? "" : ", ") + properties.deviceName + " " + family.error();
        } else if (!physical_ || strength(properties.deviceType) > strength(properties_.deviceType)) {
            physical_ = device;
            properties_ = properties;
            family_ = *family;
        }
    }
    if (!physical_) fail_without_device(refusals);
}

Device::Device(VkInstance instance, VkSurfaceKHR surface, bool software_only) {
    choose(instance, surface, software_only);

    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(physical_, &offered);
    features_ = {.depthClamp = VK_TRUE,
                 .fillModeNonSolid = VK_TRUE,
                 .wideLines = offered.wideLines,
                 .largePoints = offered.largePoints,
                 .samplerAnisotropy = offered.samplerAnisotropy,
                 .shaderClipDistance = VK_TRUE};
    const VkPhysicalDeviceVulkan13Features core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                .synchronization2 = VK_TRUE,
                                                .dynamicRendering = VK_TRUE};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const auto extensions = needed_extensions(surface);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &core,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features_};
    VkDevice device = nullptr;
    check(vkCreateDevice(physical_, &info, nullptr, &device), (std::string("open ") + properties_.deviceName).c_str());
    device_.reset(device);
    vkGetDeviceQueue(device, family_, 0, &queue_);
    push_descriptors_ =
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"));

    const VmaAllocatorCreateInfo memory{.physicalDevice = physical_,
                                        .device = device,
                                        .preferredLargeHeapBlockSize = VkDeviceSize{64} << 20,
                                        .instance = instance,
                                        .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator allocator = nullptr;
    check(vmaCreateAllocator(&memory, &allocator), "set up its memory");
    allocator_.reset(allocator);
}

Semaphore Device::make_semaphore() const {
    return Semaphore::make(*this, vkCreateSemaphore, {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO},
                           "make a semaphore");
}

void Device::Destroy::operator()(VkDevice device) const {
    vkDestroyDevice(device, nullptr);
}

void Device::Destroy::operator()(VmaAllocator allocator) const {
    vmaDestroyAllocator(allocator);
}

} // namespace orrery::render
