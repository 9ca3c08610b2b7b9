#pragma once

#include <orrery/components/material.hpp>
#include <orrery/tiles/map_object.hpp>

namespace orrery {

/// A layer of a Tilemap. One from Tiled has the offset, tint, opacity, parallax and visibility of its groups folded in.
struct MapLayer {
    enum class Kind : std::uint8_t { Tiles, Objects, Image };

    std::string name;
    /// The names of the groups that it is in, joined by slashes.
    std::string group;
    std::string class_name;
    Kind kind = Kind::Tiles;
    /// The part of `cells` that a scene file lists row by row. Cells may be set outside it too.
    int width = 0;
    int height = 0;
    TileCells cells;
    bool visible = true;
    bool collision = false;
    /// Added to the map's.
    int z_order = 0;
    bool y_sort = false;
    Color color;
    float opacity = 1;
    Vec2 offset{0, 0};
    Vec2 parallax{1, 1};
    /// With none, that of the entity's Material2D.
    std::optional<BlendMode> blend_mode;
    /// For objects: whether lower ones are drawn on top, and not later ones.
    bool top_down = true;
    /// For an image.
    std::string texture_id;
    std::optional<Color> transparent_color;
    bool repeat_x = false;
    bool repeat_y = false;
    MapProperties properties;

    static void describe(reflect::Describe<MapLayer>& type);
};

/// How a layer differs from that in its Tiled file. What is not given stays as the file has it.
struct LayerChange {
    std::string layer;
    /// Which of the layers of that name, from 0.
    std::uint32_t nth = 0;
    std::optional<bool> visible;
    std::optional<bool> collision;
    std::optional<int> z_order;
    std::optional<bool> y_sort;
    std::optional<Color> color;
    std::optional<float> opacity;
    std::optional<Vec2> offset;
    std::optional<Vec2> parallax;
    std::vector<PlacedTile> cells;

    static void describe(reflect::Describe<LayerChange>& type);
};

} // namespace orrery
