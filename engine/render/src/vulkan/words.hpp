// Short names for what pipelines say often.
#pragma once

#include <vulkan/vulkan_core.h>

namespace orrery::render::words {

inline constexpr VkFormat vec2 = VK_FORMAT_R32G32_SFLOAT, vec3 = VK_FORMAT_R32G32B32_SFLOAT,
                          vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
inline constexpr VkBlendFactor zero = VK_BLEND_FACTOR_ZERO, one = VK_BLEND_FACTOR_ONE;

} // namespace orrery::render::words
