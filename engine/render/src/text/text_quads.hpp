#pragma once

#include "text/glyph_page.hpp"

#include <orrery/view/frame_packet.hpp>

namespace orrery::render {

/// Turns texts into quads of glyphs. A quad's `paint` is a place in `pages`, whose coverage is its opacity.
class TextQuads {
public:
    TextQuads();
    ~TextQuads();

    /// Quads from before it are no longer valid.
    void begin_frame();
    /// Adds the glyphs that reach into `visible`, in the world, outlines first. If the text is upright in the view and
    /// its origin is on a corner of a pixel, their texels are the picture's pixels.
    void append(const PacketText& text, float pixels_per_unit, const Rect& visible, double time, std::vector<Quad>& out,
                float view_rotation = 0);
    /// Adds its backdrop and glyphs, in the picture's pixels from the top left, with +Y up.
    void append(const ScreenText& text, float scale, Vec2 picture, std::vector<Quad>& out);

    /// Read them after the frame's last `append`. They never become fewer.
    std::span<const GlyphPage> pages() const;

private:
    struct Parts;
    Parts& parts();

    /// Made for the first text.
    std::unique_ptr<Parts> parts_;
};

} // namespace orrery::render
