#include "vulkan/instance.hpp"

#include "vulkan/drivers.hpp"

#include <orrery/app/log.hpp>
#include <orrery/render.hpp>

namespace orrery::render {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VkBool32 log_message(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                     const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    log::write(log::Level::Error, std::string("Vulkan validation: ") + data->pMessage);
    return VK_FALSE;
}

} // namespace

VulkanInstance::VulkanInstance(const std::vector<std::string>& extensions, bool validate) {
    add_software_driver();
    std::vector<const char*> names;
    names.reserve(extensions.size() + 2);
    for (const std::string& name : extensions) names.push_back(name.c_str());

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT synchronization{validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
                                            &on};
    const VkLayerSettingsCreateInfoEXT settings{
        .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, .settingCount = 1, .pSettings = &synchronization};
    const VkDebugUtilsMessengerCreateInfoEXT messenger{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                       .messageSeverity =
                                                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                       .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                       .pfnUserCallback = log_message};
    if (validate) {
        add_validation_layer();
        names.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        names.push_back(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
    }

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Orrery", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &settings : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &validation_layer,
                                    .enabledExtensionCount = count_of(names),
                                    .ppEnabledExtensionNames = names.data()};
    VkInstance instance = nullptr;
    const VkResult result = vkCreateInstance(&info, nullptr, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail_without_device(describe(result));
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        std::string wanted;
        for (const char* name : names) wanted += std::string(" ") + name;
        fail_without_device("no driver has all of" + wanted);
    }
    check(result, "start");
    instance_.reset(instance);
    keep_software_driver_loaded();

    if (validate) {
        const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
        messenger_ = decltype(messenger_)::make(instance, create, messenger, "listen to the validation layer");
    }
}

void VulkanInstance::destroy_messenger(VkInstance instance, VkDebugUtilsMessengerEXT messenger,
                                       const VkAllocationCallbacks* allocator) {
    reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger, allocator);
}

} // namespace orrery::render
