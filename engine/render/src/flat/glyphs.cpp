#include "flat/glyphs.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace orrery::render {

std::span<const Quad> Glyphs::lay_out(const PacketText& text, const Placement& placement, double time) {
    quads_.clear();
    texts_.append(text, placement.scale, placement.seen, time, quads_, placement.rotation);

    // Glyphs are on whole pixels from the origin, so they are sharp if that is on one too.
    const Vec2 baseline = glm::abs(placement.axes * text.x_axis);
    if (std::min(baseline.x, baseline.y) <= 1e-4F * std::max(baseline.x, baseline.y)) {
        const glm::dvec2 pixel = placement.to_pixel(text.origin);
        const Vec2 shift(glm::inverse(glm::dmat2(placement.axes)) * (glm::floor(pixel + 0.501) - pixel));
        for (Quad& quad : quads_) quad.corner += shift;
    }
    return quads_;
}

std::span<const Quad> Glyphs::lay_out(const ScreenText& text, float scale, Vec2 picture) {
    quads_.clear();
    texts_.append(text, scale, picture, quads_);
    return quads_;
}

void Glyphs::upload() {
    const std::span pages = texts_.pages();
    copies_.resize(std::max(copies_.size(), pages.size()));
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const GlyphPage& page = pages[i];
        Copy& copy = copies_[i];
        if (copy.image && copy.version == page.version) continue;
        transfers_.retire(std::exchange(copy.image, {}));
        copy = {transfers_.upload({page.side, page.side}, VK_FORMAT_R8_UNORM, 1, page.coverage), page.version};
    }
}

} // namespace orrery::render
