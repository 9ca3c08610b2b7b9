#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>
#include <orrery/components/text.hpp>
#include <orrery/reflect/value.hpp>
#include <orrery/tiles/tile_cells.hpp>

#include <map>
#include <optional>

namespace orrery {

/// Tiled's custom properties, by name. A colour or a file is text, a reference is an object's `id`, a class is an
/// object of its members, and a list is a list.
using MapProperties = std::map<std::string, reflect::Value>;

/// A colour as Tiled writes it: `#RRGGBB` or `#AARRGGBB`.
std::optional<Color> tiled_color(std::string_view text);

enum class ObjectShape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Tile, Text };

/// What a text object says, within its box.
struct ObjectText {
    std::string text;
    float font_size = 16;
    Color color{0, 0, 0, 1};
    TextAlign align = TextAlign::Left;
    VerticalAlign vertical_align = VerticalAlign::Top;
    bool wrap = false;
    bool bold = false;

    static void describe(reflect::Describe<ObjectText>& type);
};

/// An object of a Tiled map, on a child of the map's entity. Its name is the entity's, and its place is the Transform.
struct MapObject {
    std::uint32_t id = 0;
    std::string class_name;
    /// A place in Tilemap::layers.
    std::uint32_t layer = 0;
    ObjectShape shape = ObjectShape::Rectangle;
    Vec2 size{0, 0};
    /// The point of its box that is at the entity, as in a Sprite.
    Vec2 anchor{0, 1};
    std::vector<Vec2> points;
    TileRef tile = 0;
    std::optional<ObjectText> text;
    bool visible = true;
    float opacity = 1;
    MapProperties properties;

    /// Its outline in the entity's own space: `points` if it has any, and otherwise from its shape and size. A curve
    /// becomes some 16 corners.
    std::vector<Vec2> outline() const;

    static void describe(reflect::Describe<MapObject>& type);
};

} // namespace orrery
