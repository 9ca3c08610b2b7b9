#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace orrery::render {

/// What a RenderQuality stands for.
struct Quality {
    VkSampleCountFlagBits samples;
    std::uint32_t shadow_map_size;
    int shadow_taps; ///< along each side of the filter
    float anisotropy;
};

/// Every Vulkan device has four samples.
inline constexpr Quality best_quality{VK_SAMPLE_COUNT_4_BIT, 2048, 3, 16};
inline constexpr Quality fast_quality{VK_SAMPLE_COUNT_1_BIT, 1024, 1, 1};

} // namespace orrery::render
