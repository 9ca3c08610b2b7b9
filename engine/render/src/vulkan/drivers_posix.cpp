#include "embedded.hpp"
#include "vulkan/drivers.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/render.hpp>

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>

namespace orrery::render {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// The variable by which the user has replaced the loader's search, or null.
const char* users_choice() {
    for (const char* name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"})
        if (!variable(name).empty()) return name;
    return nullptr;
}

void add_to_path(const char* name, const std::string& path) {
    const std::string before = variable(name);
    if (access(path.c_str(), R_OK) != 0 || (":" + before + ":").contains(":" + path + ":")) return;
    setenv(name, (before.empty() ? path : before + ":" + path).c_str(), 1);
}

/// The loader's lists are split at colons, so a folder that has one is named by a descriptor, which stays open.
std::string listable_loader_folder(const std::string& folder) {
    if (!folder.contains(':')) return folder;
    static const int opened = open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    return "/proc/self/fd/" + std::to_string(opened);
}

/// An archive and a packed game have it near the Vulkan loader. A build has it where it was found.
std::string software_driver() {
    std::string shipped;
    if (void* const loader = dlopen("libvulkan.so.1", RTLD_LAZY | RTLD_NOLOAD)) {
        char folder[PATH_MAX];
        if (dlinfo(loader, RTLD_DI_ORIGIN, folder) == 0)
            shipped = listable_loader_folder(folder) + "/software/software_driver.json";
        dlclose(loader);
    }
    return access(shipped.c_str(), R_OK) == 0 ? shipped : embedded::software_driver;
}

} // namespace

void add_validation_layer() {
    add_to_path("VK_ADD_LAYER_PATH", embedded::layer_folder);
}

void keep_software_driver_loaded() {
    // It and LLVM keep memory in globals, which each unloading would lose.
    if (void* library = dlopen("libvulkan_lvp.so", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)) dlclose(library);
}

void fail_without_device(const std::string& cause) {
    const std::string start = "no Vulkan device can draw: " + cause + ". ";
    if (const char* name = users_choice())
        throw Error(start + name + " limits the drivers to '" + variable(name) + "'; unset it to try the others");
    if (access(software_driver().c_str(), R_OK) != 0)
        throw Error(
            start +
            "This program comes with no software driver; install a Vulkan 1.3 driver for the GPU, or Mesa's lavapipe");
    throw Error(start + "Run with VK_LOADER_DEBUG=error,driver to see what became of each driver");
}

} // namespace orrery::render

void orrery::add_software_driver() {
    if (!render::users_choice()) render::add_to_path("VK_ADD_DRIVER_FILES", render::software_driver());
}
