#include "map_painter.hpp"

#include <orrery/view/finite.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::view {
namespace {

using glm::dvec2;

/// More than there are pixels to show them. A view of still more gets only some rows and columns, drawn larger.
constexpr double most_cells = 1 << 20;
constexpr double most_repeats = 1 << 16;
constexpr int look_bits = 10;

Color operator*(Color a, Color b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

Color faded(Color color, float opacity) {
    return color * Color{1, 1, 1, std::clamp(opacity, 0.F, 1.F)};
}

Rect bounds_of(const Quad& quad) {
    return {quad.corner + glm::min(quad.across, 0.F) + glm::min(quad.up, 0.F),
            quad.corner + glm::max(quad.across, 0.F) + glm::max(quad.up, 0.F)};
}

/// The greatest `measure(tileset, size)` of all the sizes that the map's tiles have.
template <class Measure>
float most_of(const Tilemap& map, const Measure& measure) {
    float most = 0;
    for (const Tileset& tileset : map.tilesets) {
        most = std::max(most, measure(tileset, Vec2(tileset.tile_width, tileset.tile_height)));
        for (const TileInfo& tile : tileset.tiles)
            if (tile.rect) most = std::max(most, measure(tileset, Vec2(tile.rect->z, tile.rect->w)));
    }
    return most;
}

/// How far any tile can reach from the corner that it stands on, along either axis.
double reach_of(const Tilemap& map) {
    return most_of(map, [&](const Tileset& tileset, Vec2 size) {
        const Vec2 box = tileset.box_in_cell(size, map.tile_size), moved = glm::abs(tileset.offset * box / size);
        // A quarter more, for the corners of one that is turned on a hexagonal grid.
        return 1.25F * std::max(box.x, box.y) + std::max(moved.x, moved.y);
    });
}

/// The same for a tile object, in the longer side of its box.
double object_reach_of(const Tilemap& map) {
    return most_of(map, [](const Tileset& tileset, Vec2 size) {
        const Vec2 moved = glm::abs(tileset.offset / size);
        return 1.25F + std::max(moved.x, moved.y);
    });
}

/// From row by row to the order in which Tiled draws them.
void put_in_order(std::span<PlacedTile> cells, const Tilemap& map, const CellGrid& grid) {
    const bool upright = map.orientation == MapOrientation::Orthogonal || map.orientation == MapOrientation::Oblique;
    const bool leftwards = map.render_order == RenderOrder::LeftDown || map.render_order == RenderOrder::LeftUp;
    const bool upwards = map.render_order == RenderOrder::RightUp || map.render_order == RenderOrder::LeftUp;
    if (map.orientation == MapOrientation::Isometric) {
        std::ranges::sort(cells, {}, [](const PlacedTile& at) { return std::pair(std::int64_t{at.x} + at.y, at.x); });
    } else if (!upright && map.stagger_axis == StaggerAxis::X) {
        std::ranges::sort(cells, {},
                          [&](const PlacedTile& at) { return std::tuple(at.y, grid.is_shifted({at.x, at.y}), at.x); });
    } else if (upright && (leftwards || upwards)) {
        std::ranges::sort(cells, {}, [&](const PlacedTile& at) {
            return std::pair(upwards ? ~at.y : at.y, leftwards ? ~at.x : at.x);
        });
    }
}

Vec4 to_uv(Vec2 first, Vec2 size, Vec2 image_size) {
    return {first / image_size, (first + size) / image_size};
}

} // namespace

// With no entity, so that a sprite of the same z is on top wherever its entity is.
Depth MapPainter::Sheet::depth(double y) const {
    return {z, layer.y_sort ? std::optional(static_cast<float>(y)) : std::nullopt, Entity()};
}

std::optional<MapPainter::Look> MapPainter::look_of(const Sheet& sheet, TileRef tile, const MapPose& pose,
                                                    std::optional<Vec2> box, std::optional<std::uint32_t> frame) {
    const Tileset* const tileset = sheet.map.tileset_of(tile);
    faults_.unknown_tile |= !tileset;
    if (!tileset) return {};
    const std::uint32_t id = gid_of(tile) - tileset->first_gid;
    const TileAnimation* const animation = tileset->animation(id);
    const std::uint32_t shown = frame.value_or(animation ? animation->shown_at(sheet.time) : id);
    const Vec2 size = tileset->size_of(shown);
    const TileInfo* const own = tileset->info(shown);
    const bool has_own_image = own && !own->texture_id.empty();
    const MapPaints::Found image =
        paints_.find(has_own_image ? own->texture_id : tileset->texture_id, tileset->transparent_color);

    Quad quad{.color = sheet.color, .paint = image.paint};
    if (image.can_be_cut && has_own_image && own->rect) {
        quad.uv = to_uv(Vec2(*own->rect), size, image.size);
    } else if (image.can_be_cut && !has_own_image) {
        const bool stated = tileset->image_width > 0 && tileset->image_height > 0;
        const Vec2 whole = stated ? Vec2(tileset->image_width, tileset->image_height) : image.size;
        const auto columns = static_cast<std::uint32_t>(
            std::max(tileset->columns > 0 ? tileset->columns : tileset->fit(glm::ivec2(whole)).x, 1));
        const std::uint32_t column = shown % columns, row = shown / columns;
        const Vec2 pitch = Vec2(tileset->tile_width, tileset->tile_height) + static_cast<float>(tileset->spacing);
        quad.uv = to_uv(Vec2(column, row) * pitch + static_cast<float>(tileset->margin), size, whole);
        faults_.unknown_tile |= quad.uv.y >= 1;
        if (quad.uv.y >= 1) return {};
    }
    if (!box) box = tileset->box_in_cell(tileset->size_of(id), sheet.map.tile_size);
    const TilePlacement placed = tileset->place(tile, size, *box, sheet.map.orientation == MapOrientation::Hexagonal);
    quad.corner = pose.turn(placed.corner);
    quad.across = pose.turn(placed.across);
    quad.up = pose.turn(placed.up);
    const bool drawable = finite(quad.corner + quad.across + quad.up) && finite(quad.uv);
    faults_.not_finite |= !drawable;
    if (!drawable) return {};
    return Look{quad, bounds_of(quad), animation && animation->scatter ? animation : nullptr};
}

void MapPainter::draw_cells(const Sheet& sheet) {
    if (sheet.layer.cells.count() == 0) return;
    const CellGrid grid(sheet.map);
    const auto [min, max] = sheet.seen_locally();
    const double reach = reach_of(sheet.map);
    const std::optional<CellArea> area = grid.cells_around(min - reach, max + reach);
    if (!area) return;

    const dvec2 extent = dvec2(area->last) - dvec2(area->first) + 1.0;
    const double count = std::min(extent.x * extent.y, static_cast<double>(sheet.layer.cells.count()));
    int step = 1;
    while (count > most_cells * step * step) step *= 2;
    cells_.clear();
    sheet.layer.cells.collect(*area, cells_, step);
    put_in_order(cells_, sheet.map, grid);

    // Each stands for a square of cells, of which it is the first.
    MapPose enlarged = sheet.pose;
    enlarged.x *= step;
    enlarged.y *= step;
    const dvec2 to_square = (grid.corner({0, 0}) * double(step - 1));
    // A tile on an upright grid stands on its cell's lower edge, and on any other in the middle.
    const bool upright = sheet.map.orientation == MapOrientation::Orthogonal;
    const dvec2 to_foot = (grid.centre({0, 0}) - grid.corner({0, 0})) * dvec2(1, upright ? 0 : 1);

    looks_.resize(std::size_t{1} << look_bits);
    ++sheets_;
    quads_.clear();
    const auto recall = [&](TileRef tile, std::optional<std::uint32_t> frame) -> const Look* {
        KnownLook& known = looks_[(tile + (frame ? (*frame + 1) << 14 : 0)) * 0x9E37'79B1U >> (32 - look_bits)];
        if (known.sheet != sheets_ || known.tile != tile || known.frame != frame)
            known = {sheets_, tile, frame, look_of(sheet, tile, enlarged, {}, frame)};
        return known.look ? &*known.look : nullptr;
    };
    for (const auto [x, y, tile] : cells_) {
        const Look* look = recall(tile, {});
        if (look && look->scattered) look = recall(tile, look->scattered->shown_at(sheet.time, {x, y}));
        if (!look) continue;
        const dvec2 corner = grid.corner({x, y}) + to_square;
        const Vec2 at = sheet.pose.to_world(corner);
        if (!sheet.shows({at + look->bounds.min, at + look->bounds.max})) continue;
        Quad quad = look->quad;
        quad.corner += at;
        if (sheet.layer.y_sort)
            sheet.list.add(sheet.depth(sheet.pose.to_world(corner + to_foot).y), quad);
        else
            quads_.push_back(quad);
    }
    if (!quads_.empty()) std::ranges::copy(quads_, sheet.list.add(sheet.depth(0), quads_.size()).begin());
}

void MapPainter::draw_image(const Sheet& sheet) {
    const MapLayer& layer = sheet.layer;
    if (layer.texture_id.empty()) return;
    const MapPaints::Found image = paints_.find(layer.texture_id, layer.transparent_color);
    const dvec2 size = image.size, repeats(layer.repeat_x, layer.repeat_y);
    const auto [min, max] = sheet.seen_locally();
    // Copies are counted by their bottom left corners, so the one that every layer has is (0, -1).
    const dvec2 only(0, -1);
    const dvec2 first = glm::mix(only, glm::floor(min / size), repeats);
    const dvec2 count = glm::mix(only, glm::floor(max / size), repeats) - first + 1.0;
    if (!std::isfinite(count.x * count.y)) return;
    dvec2 step(1);
    while (std::ceil(count.x / step.x) * std::ceil(count.y / step.y) > most_repeats) step *= 1.0 + repeats;

    const Cell copies(glm::ceil(count / step));
    for (int y = 0; y < copies.y; ++y)
        for (int x = 0; x < copies.x; ++x) {
            const Quad quad{.corner = sheet.pose.to_world((first + dvec2(x, y) * step) * size),
                            .across = sheet.pose.x * size.x * step.x,
                            .up = sheet.pose.y * size.y * step.y,
                            .color = sheet.color,
                            .paint = image.paint};
            if (finite(quad.corner + quad.across + quad.up) && sheet.shows(bounds_of(quad)))
                sheet.list.add(sheet.depth(quad.corner.y), quad);
        }
}

void MapPainter::draw_text(const Sheet& sheet, const ShownObject& shown, const MapPose& pose, Color color) {
    static const std::string no_image;
    const MapObject& object = *shown.object;
    const ObjectText& text = *object.text;
    const Vec2 share = Vec2(std::to_underlying(text.align), 2 - std::to_underlying(text.vertical_align)) / 2.F;
    PacketText drawn{.text = text.text,
                     .origin = pose.to_world((share - object.anchor) * object.size),
                     .x_axis = pose.x,
                     .y_axis = pose.y,
                     .size = text.font_size,
                     .color = color * text.color,
                     .align = text.align,
                     .vertical_align = text.vertical_align,
                     .wrap_width = text.wrap ? std::max(object.size.x, 0.F) : 0,
                     .bold = text.bold,
                     .paint = paints_.find(no_image, {}).paint};
    const bool drawable = finite(drawn.origin) && finite(drawn.size) && finite(drawn.color);
    faults_.not_finite |= !drawable;
    if (drawable && drawn.size > 0) sheet.list.add(sheet.depth(pose.origin.y), std::move(drawn));
}

void MapPainter::draw_object(const Sheet& sheet, const ShownObject& shown) {
    const MapObject& object = *shown.object;
    MapPose pose = shown.pose;
    pose.origin += sheet.parallax_shift;
    const Color color = faded(sheet.color, object.opacity);
    faults_.not_finite |= !finite(color);
    if (!finite(color)) return;
    if (object.text) draw_text(sheet, shown, pose, color);
    if (object.tile == 0) return;
    std::optional<Look> look = look_of(sheet, object.tile, pose, object.size);
    if (!look) return;
    Quad& quad = look->quad;
    quad.corner += Vec2(pose.to_world(-object.anchor * object.size));
    quad.color = color;
    if (sheet.shows(bounds_of(quad))) sheet.list.add(sheet.depth(pose.origin.y), quad);
}

void MapPainter::pick_objects(const Sheet& sheet, std::span<const ShownObject> objects) {
    picked_.clear();
    if (objects.empty()) return;
    const double reach = object_reach_of(sheet.map);
    const dvec2 min = dvec2(sheet.seen.min) - sheet.parallax_shift, max = dvec2(sheet.seen.max) - sheet.parallax_shift;
    for (const ShownObject& shown : objects) {
        const MapPose& pose = shown.pose;
        const dvec2 size = glm::abs(shown.object->size), anchor = glm::abs(shown.object->anchor);
        const dvec2 local = anchor * size + reach * std::max(size.x, size.y);
        const dvec2 gap =
            glm::max(min - pose.origin, pose.origin - max) - (glm::abs(pose.x) * local.x + glm::abs(pose.y) * local.y);
        // A text may overflow its box by any amount.
        if ((gap.x > 0 || gap.y > 0) && !shown.object->text) continue;
        picked_.emplace_back(sheet.layer.top_down ? static_cast<float>(-sheet.own.to_local(pose.origin).y) : 0, &shown);
    }
    std::ranges::sort(picked_);
}

MapPainter::Faults MapPainter::draw(const MapPaints::Context& context, const Tilemap& map, const Mat4& pose,
                                    MapShading shading, std::span<ShownObject> objects) {
    const MapPose own = MapPose::of(pose);
    if (!std::isnormal(own.area())) return {};
    faults_ = {.not_finite = !finite(map.tile_size + map.skew + map.hex_side)};
    const auto layer_of = [](const ShownObject& shown) { return shown.object->layer; };
    if (!std::ranges::is_sorted(objects, {}, layer_of)) std::ranges::stable_sort(objects, {}, layer_of);

    for (std::uint32_t i = 0; i < map.layers.size(); ++i) {
        const MapLayer& layer = map.layers[i];
        const Color color = faded(map.color * layer.color, layer.opacity);
        const bool drawable = finite(color) && finite(layer.offset + layer.parallax + map.parallax_origin);
        faults_.not_finite |= !drawable;
        if (!layer.visible || !drawable || color.a <= 0) continue;
        const auto members = std::ranges::equal_range(objects, i, {}, layer_of);
        const auto z = std::clamp<std::int64_t>(std::int64_t{map.z_order} + layer.z_order, INT_MIN, INT_MAX);

        for (View2D& view : context.picture.views) {
            const dvec2 from_origin = own.to_local(view.centre) - dvec2(map.parallax_origin);
            const dvec2 shift = own.turn((1.0 - dvec2(layer.parallax)) * from_origin);
            Sheet sheet{map, layer, view.list, view.bounds(), context.picture.time, own, own, shift, color, int(z)};
            sheet.pose.origin = own.to_world(layer.offset) + shift;
            paints_.begin(context, map, layer, shading);
            draw_image(sheet);
            draw_cells(sheet);
            MapShading current = shading;
            pick_objects(sheet, members);
            for (const auto& [depth, shown] : picked_) {
                if (shown->shading != current) paints_.begin(context, map, layer, current = shown->shading);
                draw_object(sheet, *shown);
            }
        }
    }
    return faults_;
}

} // namespace orrery::view
