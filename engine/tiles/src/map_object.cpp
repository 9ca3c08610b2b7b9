#include <orrery/reflect.hpp>
#include <orrery/tiles/map_object.hpp>

#include <cmath>
#include <numbers>

namespace orrery {

std::optional<Color> tiled_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return {};
    const std::size_t alpha = text.size() - 6;
    Color color;
    reflect::Decoder decoder;
    decoder.read(color, std::string(text.substr(alpha)).append(text.substr(0, alpha)));
    return decoder.failed() ? std::nullopt : std::optional(color);
}

std::vector<Vec2> MapObject::outline() const {
    if (!points.empty() || shape == ObjectShape::Polygon || shape == ObjectShape::Polyline) return points;
    if (shape == ObjectShape::Point) return {Vec2(0)};
    const Vec2 min = -anchor * size, max = min + size;
    if (shape != ObjectShape::Ellipse && shape != ObjectShape::Capsule)
        return {min, {max.x, min.y}, max, {min.x, max.y}};

    // A box with round corners, which in an ellipse leave nothing straight.
    const Vec2 radius = shape == ObjectShape::Ellipse ? size / 2.F : Vec2(std::min(size.x, size.y) / 2);
    const Vec2 straight = size / 2.F - radius, centre = min + size / 2.F;
    // The sines of sixteenths of a turn, written out so that no maths library decides a bit of simulation state.
    constexpr float sines[] = {0, 0.38268343F, std::numbers::sqrt2_v<float> / 2, 0.92387953F, 1};
    std::vector<Vec2> corners;
    for (const Vec2 sign : {Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1), Vec2(1, -1)})
        for (int i = 0; i <= 4; ++i) {
            const int step = sign.x == sign.y ? i : 4 - i;
            const Vec2 corner = centre + sign * (straight + radius * Vec2(sines[4 - step], sines[step]));
            if (corners.empty() || (corner != corners.back() && corner != corners.front())) corners.push_back(corner);
        }
    return corners;
}

void ObjectText::describe(reflect::Describe<ObjectText>& type) {
    type.field(&ObjectText::text).doc("Shown as it is, in the built-in font.");
    type.field(&ObjectText::font_size).range(0).doc("In pixels.");
    type.field(&ObjectText::color).doc("Of the letters.");
    type.field(&ObjectText::align).doc("Where it stands across the box.");
    type.field(&ObjectText::vertical_align).doc("Where it stands between the box's top and bottom.");
    type.field(&ObjectText::wrap).doc("Whether lines break at the box's width.");
    type.field(&ObjectText::bold).doc("Whether the letters are thickened.");
}

void MapObject::describe(reflect::Describe<MapObject>& type) {
    type.category("Visuals").doc("An object of a Tiled map, as a child of the map's entity.");
    type.field(&MapObject::id).doc("Tiled's id for it, which properties refer to.");
    type.field(&MapObject::class_name).rename("class").doc("Its own, or else its template's or its tile's.");
    type.field(&MapObject::layer).doc("Its place in the map's layers, from 0.");
    type.field(&MapObject::shape).doc("Only a tile or a text is drawn.");
    type.field(&MapObject::size).doc("Of its box, in pixels.");
    type.field(&MapObject::anchor).doc("The point of its box that is at the entity; [0, 1] is the top left.");
    type.field(&MapObject::points)
        .doc("A polygon's or a polyline's, from the entity with +Y up. On a slanted grid, other shapes' outlines too.");
    type.field(&MapObject::tile).doc("What a tile object shows, with Tiled's flags.");
    type.field(&MapObject::text).doc("What a text object shows.");
    type.field(&MapObject::visible).doc("Whether its tile or text is drawn.");
    type.field(&MapObject::opacity).range(0, 1).doc("Multiplies its layer's.");
    type.field(&MapObject::properties).doc("Its own, over its template's and its tile's.");
}

} // namespace orrery
