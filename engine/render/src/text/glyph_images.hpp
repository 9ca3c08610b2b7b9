#pragma once

#include "text/glyph_page.hpp"
#include "vulkan/transfers.hpp"

namespace orrery::render {

/// The glyph pages on the device. One that changes gets a new image, so frames in flight keep theirs.
class GlyphImages {
public:
    explicit GlyphImages(Transfers& transfers) : transfers_(transfers) {}

    /// Comes after the frame's last text, and before its transfers are recorded.
    void update(std::span<const GlyphPage> pages);
    VkImageView view(std::uint32_t page) const { return uploaded_[page].image.view(); }

private:
    struct Uploaded {
        GpuImage image;
        std::uint64_t version = 0;
    };

    Transfers& transfers_;
    std::vector<Uploaded> uploaded_;
};

} // namespace orrery::render
