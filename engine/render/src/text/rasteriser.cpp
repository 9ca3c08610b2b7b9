#include "text/rasteriser.hpp"

#include "text/layout.hpp"

#include <freetype/ftoutln.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::render {
namespace {

/// FreeType draws no outline that is farther than this from its origin, in 64ths of a texel.
constexpr FT_Pos farthest = 1 << 23;

/// Turns an outline into straight edges, in texels, that keep within a twentieth of one from it.
struct Flattener {
    std::vector<std::pair<Vec2, Vec2>>& edges;
    Vec2 pen{0, 0};

    static Vec2 point(const FT_Vector* at) { return Vec2(at->x, at->y) / 64.F; }
    static Flattener& of(void* self) { return *static_cast<Flattener*>(self); }

    int line(Vec2 to) {
        edges.emplace_back(std::exchange(pen, to), to);
        return 0;
    }
    int cubic(Vec2 b, Vec2 c, Vec2 d) {
        const Vec2 a = pen;
        const float bend = std::max(glm::length(a - 2.F * b + c), glm::length(b - 2.F * c + d));
        const int steps = 1 + static_cast<int>(std::sqrt(15 * bend));
        for (int i = 1; i <= steps; ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(steps), u = 1 - t;
            line(u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d));
        }
        return 0;
    }
    int conic(Vec2 b, Vec2 c) { return cubic(glm::mix(pen, b, 2.F / 3), glm::mix(c, b, 2.F / 3), c); }

    void add(FT_Outline& outline) {
        using At = const FT_Vector*;
        static constexpr FT_Outline_Funcs steps{
            .move_to = [](At to, void* self) { return of(self).pen = point(to), 0; },
            .line_to = [](At to, void* self) { return of(self).line(point(to)); },
            .conic_to = [](At b, At to, void* self) { return of(self).conic(point(b), point(to)); },
            .cubic_to = [](At b, At c, At to, void* self) { return of(self).cubic(point(b), point(c), point(to)); }};
        FT_Outline_Decompose(&outline, &steps, this);
    }
};

/// From a point to the edge that runs from the origin to `along`.
float squared_distance(float x, float y, Vec2 along, float inverse_squared_length) {
    const float share = std::min(std::max((x * along.x + y * along.y) * inverse_squared_length, 0.F), 1.F);
    const float dx = x - share * along.x, dy = y - share * along.y;
    return dx * dx + dy * dy;
}

} // namespace

TexelBox Rasteriser::load(const Face& face, const GlyphLook& look) {
    FT_Face font = face.outlines.get();
    // FreeType has no size under a texel, so those are drawn larger and shrunk.
    const int enlarged = std::min(look.em_width, look.em_height) < 4 * 64 ? 64 : 1;
    const auto size = [&](std::int32_t em) { return std::min<FT_F26Dot6>(FT_F26Dot6{em} * enlarged, 1 << 20); };
    const FT_Int32 hinting = look.hinted && enlarged == 1 ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(font, size(look.em_width), size(look.em_height), 72, 72) ||
        FT_Load_Glyph(font, look.index, FT_LOAD_NO_BITMAP | hinting))
        return {};
    glyph_ = font->glyph;
    FT_Outline& outline = glyph_->outline;
    if (glyph_->format != FT_GLYPH_FORMAT_OUTLINE || outline.n_points == 0) return {};
    if (enlarged > 1) {
        const FT_Matrix shrink{FT_DivFix(look.em_width, size(look.em_width)), 0, 0,
                               FT_DivFix(look.em_height, size(look.em_height))};
        FT_Outline_Transform(&outline, &shrink);
    }
    if (look.bold) {
        const auto strength = [](std::int32_t em) { return std::lround(static_cast<float>(em) * bold_strength); };
        // Hinted edges stay on whole texels if they move by whole texels.
        const FT_Pos taller = look.hinted ? strength(look.em_height) / 64 * 64 : strength(look.em_height);
        FT_Outline_EmboldenXY(&outline, strength(look.em_width), taller);
    }
    FT_Outline_Translate(&outline, look.shift, 0);

    FT_BBox box;
    FT_Outline_Get_CBox(&outline, &box);
    if (std::max({-box.xMin, -box.yMin, box.xMax, box.yMax}) + look.rim > farthest) return {};
    rim_ = static_cast<float>(look.rim) / 64;
    const glm::ivec2 min = glm::floor(Vec2(box.xMin, box.yMin) / 64.F - rim_ - 1.F);
    const glm::ivec2 max = glm::ceil(Vec2(box.xMax, box.yMax) / 64.F + rim_ + 1.F);
    return {min, max - min};
}

std::span<const std::uint8_t> Rasteriser::draw(TexelBox part) {
    coverage_.assign(static_cast<std::size_t>(part.size.x) * part.size.y, 0);
    const FT_Bitmap bitmap{.rows = static_cast<unsigned>(part.size.y),
                           .width = static_cast<unsigned>(part.size.x),
                           .pitch = part.size.x,
                           .buffer = coverage_.data(),
                           .num_grays = 256,
                           .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(&glyph_->outline, FT_Pos{part.min.x} * -64, FT_Pos{part.min.y} * -64);
    if (!FT_Outline_Get_Bitmap(glyph_->library, &glyph_->outline, &bitmap) && rim_ > 0) add_rim(part.size);
    return coverage_;
}

// This goes by distance, because FreeType's stroker leaves holes where the rim is wider than a letter's counter.
void Rasteriser::add_rim(glm::ivec2 size) {
    edges_.clear();
    Flattener{edges_}.add(glyph_->outline);
    const float reach = rim_ + 0.5F;
    squared_distances_.assign(coverage_.size(), reach * reach);
    const Vec2 middle = Vec2(size) / 2.F;
    for (const auto& [from, to] : edges_) {
        const Vec2 along = to - from;
        const float inverse = 1 / std::max(glm::dot(along, along), 1e-6F);
        const float from_middle = std::sqrt(squared_distance(middle.x - from.x, middle.y - from.y, along, inverse));
        if (from_middle - glm::length(middle) > reach) continue;
        if (from_middle + glm::length(middle) < reach - 1) {
            std::ranges::fill(coverage_, 255);
            return;
        }
        const glm::ivec2 low = glm::clamp(glm::min(from, to) - reach, Vec2(0), Vec2(size));
        const glm::ivec2 high = glm::clamp(glm::max(from, to) + reach + 1.F, Vec2(0), Vec2(size));
        const Vec2 start = from - 0.5F;
        for (int y = low.y; y < high.y; ++y) {
            float* row = &squared_distances_[static_cast<std::size_t>(size.y - 1 - y) * size.x];
            for (int x = low.x; x < high.x; ++x)
                row[x] = std::min(row[x], squared_distance(static_cast<float>(x) - start.x,
                                                           static_cast<float>(y) - start.y, along, inverse));
        }
    }
    for (std::size_t i = 0; i < coverage_.size(); ++i) {
        const float covered = std::clamp(reach - std::sqrt(squared_distances_[i]), 0.F, 1.F);
        coverage_[i] = std::max(coverage_[i], static_cast<std::uint8_t>(covered * 255));
    }
}

} // namespace orrery::render
