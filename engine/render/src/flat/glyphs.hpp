#pragma once

#include "flat/placement.hpp"
#include "text/text_quads.hpp"
#include "vulkan/transfers.hpp"

#include <orrery/view/frame_packet.hpp>

namespace orrery::render {

/// The quads of a frame's texts, and the device's copies of the pages that they show.
class Glyphs {
public:
    explicit Glyphs(Transfers& transfers) : transfers_(transfers) {}

    void begin_frame() { texts_.begin_frame(); }
    /// Each quad's `paint` is its page. They last until the next call.
    std::span<const Quad> lay_out(const PacketText& text, const Placement& placement, double time);
    /// In pixels from the picture's top left, with +Y up.
    std::span<const Quad> lay_out(const ScreenText& text, float scale, Vec2 picture);
    std::uint32_t side_of(std::uint32_t page) const { return texts_.pages()[page].side; }

    /// Comes after the frame's last text, and before `view_of`.
    void upload();
    VkImageView view_of(std::uint32_t page) const { return copies_[page].image.view(); }

private:
    struct Copy {
        GpuImage image;
        std::uint64_t version = 0;
    };

    Transfers& transfers_;
    TextQuads texts_;
    std::vector<Quad> quads_;
    std::vector<Copy> copies_;
};

} // namespace orrery::render
