#include "text/screen_text.hpp"

#include "text/glyph_grid.hpp"
#include "text/utf8.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::render {
namespace {

constexpr float largest_size = 1024;
constexpr float line_height = 1.25F;
constexpr std::size_t tab_columns = 4;

/// Calls `visit(character, cell)`, where cells count right and down.
void for_each_cell(std::string_view text, auto visit) {
    std::size_t column = 0, line = 0;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character == '\n') {
            column = 0;
            ++line;
        } else if (character == '\t') {
            column += tab_columns - column % tab_columns;
        } else if (character != '\r') {
            visit(character, Vec2(column++, line));
        }
    }
}

} // namespace

void add_screen_text(const ScreenText& text, float scale, Vec2 picture, const Face& monospaced, GlyphAtlas& atlas,
                     std::vector<Quad>& out) {
    const float size = std::round(std::min(text.size * scale, largest_size));
    if (!(size >= 1)) return;
    const Vec2 origin = glm::round(text.position * scale);
    const std::optional<GlyphGrid> grid =
        GlyphGrid::make({origin.x, -origin.y}, glm::dmat2(size), 1, 0, {{0, -picture.y}, {picture.x, 0}});
    if (!grid) return;
    const Vec2 cell = glm::max(glm::round(Vec2(monospaced.advance('M'), line_height) * size), 1.F);

    if (const auto solid = text.backdrop.a > 0 ? atlas.solid() : std::nullopt) {
        Vec2 cells(0, 0);
        for_each_cell(text.text, [&](char32_t, Vec2 at) { cells = glm::max(cells, at + 1.F); });
        const float margin = std::round(size / 4);
        const Vec2 min = glm::clamp(origin - margin, Vec2(0), picture);
        const Vec2 max = glm::clamp(origin + cells * cell + margin, Vec2(0), picture);
        out.push_back({{min.x, -max.y}, {max.x - min.x, 0}, {0, max.y - min.y}, solid->uv, text.backdrop, solid->page});
    }

    const float ascent = std::round((monospaced.baseline + (line_height - monospaced.line_height) / 2) * size);
    for_each_cell(text.text, [&](char32_t character, Vec2 at) {
        const Vec2 corner = origin + at * cell;
        if (std::min(corner.x, corner.y) < -2 * size || corner.x > picture.x + size || corner.y > picture.y + size)
            return;
        std::uint32_t index = monospaced.glyph(character);
        if (index == 0) index = monospaced.glyph(replacement_character);
        const glm::dvec2 baseline = glm::dvec2(at.x * cell.x, -at.y * cell.y - ascent) / static_cast<double>(size);
        grid->add({.face = monospaced, .index = index, .baseline = baseline, .offset = {0, 0}, .color = text.color},
                  atlas, out);
    });
}

} // namespace orrery::render
