#include <orrery/view/picture_2d.hpp>

#include <cmath>

namespace orrery {
namespace {

Vec2 turned(Vec2 vector, float angle) {
    const float cos = std::cos(angle), sin = std::sin(angle);
    return {cos * vector.x - sin * vector.y, sin * vector.x + cos * vector.y};
}

} // namespace

Rect View2D::bounds() const {
    const float cos = std::abs(std::cos(rotation)), sin = std::abs(std::sin(rotation));
    const Vec2 reach = Vec2(cos * size.x + sin * size.y, sin * size.x + cos * size.y) / (2 * pixels_per_unit);
    return {centre - reach, centre + reach};
}

Vec2 View2D::to_world(Vec2 pixel) const {
    return centre + turned((pixel - size / 2.F) * Vec2(1, -1) / pixels_per_unit, rotation);
}

Vec2 View2D::to_pixel(Vec2 point) const {
    return size / 2.F + turned(point - centre, -rotation) * Vec2(1, -1) * pixels_per_unit;
}

void Picture2D::finish() {
    for (View2D& view : views) view.list.finish(paints);
    ui.finish(paints);
}

} // namespace orrery
