// Ownership of Vulkan's handles, and its failures as exceptions.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace orrery::render {

/// In words, with the code's name.
std::string describe(VkResult result);
/// Throws an Error for a result that is a failure. `doing` completes "Vulkan could not".
void check(VkResult result, const char* doing);

/// Owns a handle that its parent, a device or an instance, destroys.
template <class T, auto destroy, class Parent = VkDevice>
class Handle {
public:
    Handle() = default;
    Handle(Parent parent, T handle) : parent_(parent), handle_(handle) {}
    Handle(Handle&& other) noexcept : parent_(other.parent_), handle_(std::exchange(other.handle_, nullptr)) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(parent_, other.parent_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Handle() {
        if (handle_) destroy(parent_, handle_, nullptr);
    }

    /// Calls one of the vkCreate functions.
    template <class Info>
    static Handle make(Parent parent, VkResult (*create)(Parent, const Info*, const VkAllocationCallbacks*, T*),
                       const Info& info, const char* doing) {
        T handle = nullptr;
        check(create(parent, &info, nullptr, &handle), doing);
        return {parent, handle};
    }

    operator T() const { return handle_; }
    /// For the calls that take an array of handles.
    const T* address() const { return &handle_; }

private:
    Parent parent_ = nullptr;
    T handle_ = nullptr;
};

using CommandPool = Handle<VkCommandPool, vkDestroyCommandPool>;
using Fence = Handle<VkFence, vkDestroyFence>;
using ImageView = Handle<VkImageView, vkDestroyImageView>;
using Pipeline = Handle<VkPipeline, vkDestroyPipeline>;
using Sampler = Handle<VkSampler, vkDestroySampler>;
using Semaphore = Handle<VkSemaphore, vkDestroySemaphore>;
using Surface = Handle<VkSurfaceKHR, vkDestroySurfaceKHR, VkInstance>;

/// The list from a call that is made once for the count, and again for the items.
template <class T, class Function, class... Args>
std::vector<T> list_of(const char* doing, Function function, Args... args) {
    std::uint32_t count = 0;
    check(function(args..., &count, nullptr), doing);
    std::vector<T> items(count);
    check(function(args..., &count, items.data()), doing);
    items.resize(count);
    return items;
}

constexpr std::uint32_t count_of(const auto& items) {
    return static_cast<std::uint32_t>(std::size(items));
}

} // namespace orrery::render
