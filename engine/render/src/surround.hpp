#pragma once

#include "vulkan/memory.hpp"

#include <orrery/render/inset.hpp>

namespace orrery::render {

/// The image of a whole window, of which a game's picture is a part.
class Surround {
public:
    Surround(const Device& device, VkExtent2D extent);

    VkExtent2D extent() const { return image_.shape().extent; }
    /// `picture` may be null. Gives the image, ready to be copied.
    const GpuImage& draw(VkCommandBuffer commands, const InsetFrame& frame, const GpuImage* picture) const;

private:
    GpuImage image_;
};

} // namespace orrery::render
