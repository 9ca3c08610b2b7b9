#pragma once

#include "text/glyph_images.hpp"
#include "text/text_quads.hpp"
#include "vulkan/frame.hpp"
#include "vulkan/pipeline.hpp"

#include <orrery/render.hpp>

namespace orrery::render {

/// Draws all of a packet's screen text in one call, on the canvas's overlay.
class TextPass {
public:
    TextPass(const Device& device, Transfers& transfers);

    /// Lays the text out. Comes before the frame's transfers are recorded.
    void prepare(Frame& frame, std::span<const ScreenText> texts, PictureSize size, float scale);
    bool empty() const { return quads_.empty(); }
    void draw(VkCommandBuffer commands);

private:
    /// As shaders/text.vert reads it.
    struct GpuGlyph {
        Vec4 on_screen;
        Vec4 in_atlas;
        Color color;
    };

    const Device& device_;
    TextQuads texts_;
    GlyphImages images_;
    Sampler sampler_;
    Layout layout_;
    Pipeline pipeline_;

    Vec2 picture_size_{0, 0};
    std::vector<Quad> quads_;
    std::vector<GpuGlyph> glyphs_;
    Frame::Slice stored_;
};

} // namespace orrery::render
