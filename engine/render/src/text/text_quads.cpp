#include "text/text_quads.hpp"

#include "text/glyph_grid.hpp"
#include "text/screen_text.hpp"
#include "text/typesetter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace orrery::render {
namespace {

// In ems and seconds.
constexpr double wave_height = 0.15, wave_length = 5, wave_period = 1;

double wave(double x, double time) {
    return wave_height * std::sin(2 * std::numbers::pi * (x / wave_length - std::fmod(time / wave_period, 1)));
}

/// Left and Top are 0, and Right and Bottom 1.
double share(auto alignment) {
    return std::min(static_cast<int>(alignment), 2) / 2.0;
}

/// A text that has been laid out.
struct Block {
    const PacketText& text;
    const TextLayout& layout;
    const Face& own;
    const Face& built_in;
    const GlyphGrid& grid;
    double time;

    Color color_of(Style style) const {
        if (style.color == 0) return text.color;
        Color color = layout.colors[style.color - 1];
        color.a *= text.color.a;
        return color;
    }

    /// With a rim, in ems, it adds the outlines and otherwise the fills.
    void add(float rim, GlyphAtlas& atlas, std::vector<Quad>& out) const {
        const double reach = std::max(own.reach, built_in.reach) + bold_strength + rim + wave_height;
        const glm::dvec2 margin(reach, reach + layout.rise);
        const glm::dvec2 min = grid.seen_min() - margin, max = grid.seen_max() + margin;
        const auto lines = static_cast<double>(layout.lines.size());
        const double first_baseline = share(text.vertical_align) * lines * own.line_height - own.baseline;
        const auto first_line_below = [&](double y) {
            return static_cast<std::size_t>(std::clamp(std::ceil((first_baseline - y) / own.line_height), 0.0, lines));
        };

        for (std::size_t i = first_line_below(max.y), end = first_line_below(min.y); i < end; ++i) {
            const TextLayout::Line& line = layout.lines[i];
            const glm::dvec2 baseline(-share(text.align) * line.width,
                                      first_baseline - static_cast<double>(i) * own.line_height);
            if (baseline.x > max.x || baseline.x + line.width < min.x) continue;
            for (const PlacedGlyph& glyph : std::span(layout.glyphs).subspan(line.first, line.count)) {
                glm::dvec2 offset = glyph.at;
                if (baseline.x + offset.x < min.x || baseline.x + offset.x > max.x) continue;
                if (glyph.style.wave) offset.y += wave(glyph.cluster_x, time);
                Color color = color_of(glyph.style);
                if (rim > 0) {
                    const float opacity = std::clamp(color.a, 0.F, 1.F);
                    color = text.outline.color;
                    color.a *= opacity;
                }
                grid.add({glyph.borrowed ? built_in : own, glyph.index, baseline, offset, rim, glyph.style.bold, color},
                         atlas, out);
            }
        }
    }
};

} // namespace

struct TextQuads::Parts {
    Faces faces;
    Typesetter typesetter;
    GlyphAtlas atlas;
};

TextQuads::TextQuads() = default;

TextQuads::~TextQuads() = default;

TextQuads::Parts& TextQuads::parts() {
    if (!parts_) parts_ = std::make_unique<Parts>();
    return *parts_;
}

void TextQuads::begin_frame() {
    if (!parts_) return;
    parts_->faces.begin_frame();
    parts_->typesetter.begin_frame();
    parts_->atlas.begin_frame();
}

void TextQuads::append(const PacketText& text, float pixels_per_unit, const Rect& visible, double time,
                       std::vector<Quad>& out, float view_rotation) {
    if (text.text.empty() || !(text.size > 0) || !(text.color.a > 0)) return;
    const glm::dmat2 em = glm::dmat2(text.x_axis, text.y_axis) * static_cast<double>(text.size);
    const std::optional<GlyphGrid> grid = GlyphGrid::make(text.origin, em, pixels_per_unit, view_rotation, visible);
    if (!grid) return;

    auto& [faces, typesetter, atlas] = parts();
    const Face& own = faces.of(text.font);
    const float wrap_width = text.wrap_width > 0 ? text.wrap_width / text.size : 0;
    const TextLayout& layout = typesetter.lay_out(text.text, {wrap_width, text.rich, text.bold}, own, faces.built_in());
    const Block block{text, layout, own, faces.built_in(), *grid, std::isfinite(time) ? time : 0};
    const float rim = std::min(text.outline.width / text.size, 1.F);
    if (rim > 0 && text.outline.color.a > 0) block.add(rim, atlas, out);
    block.add(0, atlas, out);
}

void TextQuads::append(const ScreenText& text, float scale, Vec2 picture, std::vector<Quad>& out) {
    if (!text.text.empty()) add_screen_text(text, scale, picture, parts().faces.monospaced(), parts().atlas, out);
}

std::span<const GlyphPage> TextQuads::pages() const {
    return parts_ ? parts_->atlas.pages() : std::span<const GlyphPage>();
}

} // namespace orrery::render
