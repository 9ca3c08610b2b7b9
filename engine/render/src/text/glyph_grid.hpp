#pragma once

#include "text/glyph_atlas.hpp"

#include <orrery/view/picture_2d.hpp>

#include <glm/mat2x2.hpp>

namespace orrery::render {

/// The texels that one text's glyphs are drawn in, and where those lie in the world.
/// For a text that is upright in the picture they are the picture's own pixels.
class GlyphGrid {
public:
    /// `em` has the text's two axes in the world, each an em long. None if they show nothing.
    static std::optional<GlyphGrid> make(Vec2 origin, const glm::dmat2& em, double pixels_per_unit,
                                         double view_rotation, const Rect& visible);

    /// What can be seen lies between these, in ems from the origin.
    glm::dvec2 seen_min() const { return seen_min_; }
    glm::dvec2 seen_max() const { return seen_max_; }

    struct Glyph {
        const Face& face;
        std::uint32_t index;
        /// In ems.
        glm::dvec2 baseline, offset;
        float rim = 0;
        bool bold = false;
        Color color;
    };
    /// Adds a quad for each of its tiles that can be seen.
    void add(const Glyph& glyph, GlyphAtlas& atlas, std::vector<Quad>& out) const;

private:
    GlyphGrid() = default;

    glm::dvec2 origin_{0};
    glm::dmat2 texel_{1};         ///< a texel's edges, in the world
    glm::dvec2 texels_per_em_{1}; ///< which spaces the glyphs
    glm::dvec2 glyph_size_{1};    ///< about the same, but one of few values, so that glyphs are shared
    bool on_pixels_ = false;
    glm::dvec2 seen_min_{0}, seen_max_{0};
};

} // namespace orrery::render
