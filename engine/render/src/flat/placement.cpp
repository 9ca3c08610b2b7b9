#include "flat/placement.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace orrery::render {

Placement Placement::of(const View2D& view, Vec2 picture, Vec2 corner, VkExtent2D extent) {
    const float fit = std::min(picture.x / view.size.x, picture.y / view.size.y);
    const float scale = fit * view.pixels_per_unit;
    if (!(fit > 0) || !(scale > 0) || !std::isfinite(scale)) return {.extent = extent};

    const float cos = std::cos(view.rotation) * scale, sin = std::sin(view.rotation) * scale;
    const Vec2 origin = picture / 2.F - corner, size = view.size * fit, whole(extent.width, extent.height);
    const glm::ivec2 from(glm::clamp(glm::round(origin - size / 2.F), Vec2(0), whole));
    const glm::uvec2 sides(glm::ivec2(glm::clamp(glm::round(origin + size / 2.F), Vec2(0), whole)) - from);
    return {
        {cos, sin, sin, -cos}, scale,        view.centre, origin, size, extent, {{from.x, from.y}, {sides.x, sides.y}},
        view.bounds(),         view.rotation};
}

Blocks::Blocks(const Placement& fine, float side) : coarse(fine), pixels{.extent = fine.extent, .area = fine.area} {
    side = std::min(side, std::max({fine.size.x, fine.size.y, 1.F}));
    const Vec2 top_left = glm::round(fine.origin - fine.size / 2.F);
    const Vec2 from(fine.area.offset.x, fine.area.offset.y), sides(fine.area.extent.width, fine.area.extent.height);
    const Vec2 start = top_left + glm::floor((from - top_left) / side) * side;
    const Vec2 count = glm::ceil((from + sides - start) / side);

    coarse.axes /= side;
    coarse.scale /= side;
    coarse.origin = (fine.origin - start) / side;
    coarse.size /= side;
    coarse.extent = {static_cast<std::uint32_t>(count.x), static_cast<std::uint32_t>(count.y)};
    coarse.area = {{}, coarse.extent};
    quad = {.corner = {start.x, start.y + count.y * side}, .across = {count.x * side, 0}, .up = {0, -count.y * side}};
}

} // namespace orrery::render
