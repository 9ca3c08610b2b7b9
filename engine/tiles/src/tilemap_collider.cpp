#include <orrery/tiles/tilemap_collider.hpp>

#include <algorithm>

namespace orrery {
namespace {

using Outline = std::vector<glm::dvec2>;

struct Placer {
    glm::dvec2 scale;
    std::vector<Convex2D>& pieces;

    /// False if physics could make nothing of it.
    bool place(Outline& outline, glm::dvec2 offset) const {
        for (glm::dvec2& point : outline) point = (point + offset) * scale;
        return outline.size() <= max_polygon_corners && std::ranges::all_of(outline, [](glm::dvec2 point) {
                   return std::abs(point.x) <= max_shape_size && std::abs(point.y) <= max_shape_size;
               });
    }
    void fill(Outline outline, glm::dvec2 offset) const {
        if (!place(outline, offset)) return;
        for (Convex2D& piece : pieces_within(std::move(outline))) pieces.push_back(std::move(piece));
    }
    void add(const TileShape& shape) const {
        Outline outline(shape.points.begin(), shape.points.end());
        if (shape.shape != ObjectShape::Polyline) return fill(std::move(outline), {0, 0});
        if (!place(outline, {0, 0})) return;
        for (std::size_t i = 1; i < outline.size(); ++i)
            if (outline[i - 1] != outline[i]) pieces.push_back({{outline[i - 1], outline[i]}});
    }
};

/// Lengthens blocks downwards by the runs below them that are just as wide. The runs are by row, then column.
std::vector<CellArea> stack(const std::vector<CellArea>& runs) {
    std::vector<CellArea> blocks;
    std::map<int, std::size_t> latest; // by first column
    for (const CellArea& run : runs) {
        const auto [above, is_first] = latest.try_emplace(run.first.x, blocks.size());
        if (!is_first && blocks[above->second].last == Cell(run.last.x, run.last.y - 1)) {
            blocks[above->second].last = run.last;
        } else {
            above->second = blocks.size();
            blocks.push_back(run);
        }
    }
    return blocks;
}

} // namespace

TilemapCollider::Solidity TilemapCollider::solidity_of(const MapLayer& layer) const {
    if (layer.kind != MapLayer::Kind::Tiles) return Solidity::None;
    if (std::ranges::contains(one_way, layer.name)) return Solidity::OneWay;
    return layer.collision || std::ranges::contains(solid, layer.name) ? Solidity::Solid : Solidity::None;
}

void add_solid_pieces(const Tilemap& map, const MapLayer& layer, CellArea area, Vec2 scale, bool only_rows,
                      std::vector<Convex2D>& pieces) {
    const CellGrid grid(map);
    const Placer placer{scale, pieces};
    std::vector<PlacedTile> cells;
    layer.cells.collect(area, cells);
    std::vector<CellArea> runs;
    for (const auto [x, y, tile] : cells) {
        const Cell cell(x, y);
        if (const TileInfo* const info = map.info(tile); info && !info->shapes.empty())
            for (const TileShape& shape : map.shapes_at(layer, cell)) placer.add(shape);
        else if (grid.is_straight() && !runs.empty() && runs.back().last.y == y && runs.back().last.x == x - 1)
            runs.back().last = cell;
        else
            runs.push_back({cell, cell});
    }
    for (const CellArea& block : grid.is_straight() && !only_rows ? stack(runs) : runs)
        placer.fill(grid.outline(block), layer.offset);
}

void TilemapCollider::describe(reflect::Describe<TilemapCollider>& type) {
    type.category("2D physics").doc("Makes layers of the entity's tilemap solid: those marked collision, and these.");
    type.field(&TilemapCollider::solid).doc("The names of layers whose tiles are solid.");
    type.field(&TilemapCollider::one_way).doc("Those of layers whose tiles stop only what comes from above.");
    type.field(&TilemapCollider::friction).range(0, 1e3).doc("As a collider's.");
    type.field(&TilemapCollider::restitution).range(0, 1e3).doc("As a collider's.");
    type.field(&TilemapCollider::collision_membership).doc("As a collider's.");
    type.field(&TilemapCollider::collision_filter).doc("As a collider's.");
    type.field(&TilemapCollider::debug_color).doc("Of its wireframe.");
}

} // namespace orrery
