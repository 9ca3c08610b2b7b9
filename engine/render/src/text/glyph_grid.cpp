#include "text/glyph_grid.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::render {
namespace {

// In pixels to the em.
constexpr double smallest_shown = 0.25;
constexpr double smallest_hinted = 7, largest_hinted = 36;
constexpr double largest_drawn = 16'384;

/// Within 1 part in 128, and within half a pixel.
double nearest_size(double pixels) {
    const double step = std::clamp(std::exp2(std::floor(std::log2(pixels))) / 64, 1.0 / 16, 1.0);
    return std::round(pixels / step) * step;
}

/// Texels that do not line up with pixels are filtered. Having more of them than pixels keeps that from blurring.
double finer_size(double pixels) {
    return std::min(std::exp2(std::ceil(4 * std::log2(pixels * 1.4)) / 4), largest_drawn);
}

bool is_upright(const glm::dmat2& em, double view_rotation) {
    const glm::dvec2 right(std::cos(view_rotation), std::sin(view_rotation)), up(-right.y, right.x);
    const auto along = [](glm::dvec2 axis, glm::dvec2 way) {
        return std::abs(axis.x * way.y - axis.y * way.x) < 1e-5 * glm::length(axis);
    };
    return (along(em[0], right) && along(em[1], up)) || (along(em[0], up) && along(em[1], right));
}

std::int32_t sixty_fourths(double texels) {
    return static_cast<std::int32_t>(std::lround(texels * 64));
}

} // namespace

std::optional<GlyphGrid> GlyphGrid::make(Vec2 origin, const glm::dmat2& em, double pixels_per_unit,
                                         double view_rotation, const Rect& visible) {
    const glm::dvec2 pixels = glm::dvec2(glm::length(em[0]), glm::length(em[1])) * pixels_per_unit;
    const double area = std::abs(glm::determinant(em)) * pixels_per_unit * pixels_per_unit;
    const double longer = std::max(pixels.x, pixels.y);
    if (!std::isfinite(area) || !(area / longer >= smallest_shown)) return {};

    GlyphGrid grid;
    grid.origin_ = origin;
    grid.on_pixels_ = longer <= largest_drawn && is_upright(em, view_rotation);
    const auto size = grid.on_pixels_ ? nearest_size : finer_size;
    grid.glyph_size_ = {size(pixels.x), size(pixels.y)};
    grid.texels_per_em_ = grid.on_pixels_ ? pixels : grid.glyph_size_;
    grid.texel_ = {em[0] / grid.texels_per_em_.x, em[1] / grid.texels_per_em_.y};

    const glm::dmat2 to_ems = glm::inverse(em);
    const glm::dvec2 half = (glm::dvec2(visible.max) - glm::dvec2(visible.min)) / 2.0;
    const glm::dvec2 middle = to_ems * (glm::dvec2(visible.min) + half - grid.origin_);
    const glm::dvec2 reach = glm::abs(to_ems[0]) * half.x + glm::abs(to_ems[1]) * half.y;
    grid.seen_min_ = middle - reach;
    grid.seen_max_ = middle + reach;
    if (!std::isfinite(middle.x + middle.y + reach.x + reach.y)) return {};
    return grid;
}

void GlyphGrid::add(const Glyph& glyph, GlyphAtlas& atlas, std::vector<Quad>& out) const {
    GlyphLook look{.face = glyph.face.id,
                   .index = glyph.index,
                   .em_width = sixty_fourths(glyph_size_.x),
                   .em_height = sixty_fourths(glyph_size_.y),
                   .rim = sixty_fourths(glyph.rim * std::sqrt(glyph_size_.x * glyph_size_.y)),
                   .bold = glyph.bold};
    glm::dvec2 baseline = glyph.baseline * texels_per_em_;
    glm::dvec2 pen = baseline + glyph.offset * texels_per_em_;
    if (on_pixels_) {
        // Small glyphs are drawn at several places within a pixel, or their spacing would look uneven.
        const double places = glyph_size_.x <= 24 ? 4 : glyph_size_.x <= 48 ? 2 : 1;
        baseline = glm::round(baseline);
        const glm::dvec2 offset = glyph.offset * texels_per_em_;
        const double x = std::round(offset.x * places) / places;
        pen = baseline + glm::dvec2(std::floor(x), std::round(offset.y));
        look.shift = static_cast<std::int16_t>(sixty_fourths(x - std::floor(x)));
        look.hinted = glyph_size_.y >= smallest_hinted && glyph_size_.y <= largest_hinted;
    }

    const GlyphAtlas::Tile& first = atlas.tile(glyph.face, look);
    const glm::dvec2 corner = pen + glm::dvec2(first.glyph.min), size = first.glyph.size;
    const glm::dvec2 from = glm::max(seen_min_ * texels_per_em_ - corner, 0.0);
    const glm::dvec2 to = glm::min(seen_max_ * texels_per_em_ - corner, size - 1.0);
    if (from.x > to.x || from.y > to.y) return;
    const glm::ivec2 low = glm::ivec2(from) / GlyphAtlas::tile_side, high = glm::ivec2(to) / GlyphAtlas::tile_side;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const GlyphAtlas::Tile& tile = x + y == 0 ? first : atlas.tile(glyph.face, look, {x, y});
            if (!tile.spot) continue;
            out.push_back({.corner = origin_ + texel_ * (pen + glm::dvec2(tile.box.min)),
                           .across = texel_[0] * static_cast<double>(tile.box.size.x),
                           .up = texel_[1] * static_cast<double>(tile.box.size.y),
                           .uv = tile.spot->uv,
                           .color = glyph.color,
                           .paint = tile.spot->page});
        }
    }
}

} // namespace orrery::render
