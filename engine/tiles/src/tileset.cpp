#include <orrery/assets/image.hpp>
#include <orrery/reflect.hpp>
#include <orrery/tiles/tileset.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace orrery {

const TileInfo* Tileset::info(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(tiles, id, {}, &TileInfo::id);
    return found != tiles.end() && found->id == id ? &*found : nullptr;
}

const TileAnimation* Tileset::animation(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(animations, id, {}, &TileAnimation::tile);
    return found != animations.end() && found->tile == id ? &*found : nullptr;
}

glm::ivec2 Tileset::fit(glm::ivec2 image_size) const {
    // As in Tiled, the margin is needed only at the top and the left.
    const auto along = [this](std::int64_t length, std::int64_t tile) {
        const std::int64_t pitch = std::max<std::int64_t>(tile + spacing, 1);
        return static_cast<int>(std::clamp<std::int64_t>((length - margin + spacing) / pitch, 0, max_image_side));
    };
    return {along(image_size.x, tile_width), along(image_size.y, tile_height)};
}

bool Tileset::has(std::uint32_t id) const {
    if (tile_count) {
        if (id < *tile_count) return true;
    } else {
        const glm::ivec2 whole = fit({image_width, image_height});
        if (image_width <= 0 || image_height <= 0 || std::cmp_less(id, whole.x * whole.y)) return true;
    }
    const TileInfo* const own = info(id);
    return own && !own->texture_id.empty();
}

Vec2 Tileset::size_of(std::uint32_t id) const {
    const TileInfo* const own = info(id);
    return own && own->rect ? Vec2(own->rect->z, own->rect->w) : Vec2(tile_width, tile_height);
}

Vec2 Tileset::box_in_cell(Vec2 size, Vec2 cell_size) const {
    if (render_size == RenderSize::Tile) return size;
    return render_size == RenderSize::Grid ? cell_size : Vec2(cell_size.x, size.y * cell_size.x / size.x);
}

TilePlacement Tileset::place(TileRef tile, Vec2 size, Vec2 box, bool hexagonal) const {
    Vec2 drawn = box;
    if (keep_aspect) drawn = size * std::min(box.x / size.x, box.y / size.y);
    Vec2 centre = box / 2.F + offset * drawn / size;
    const bool swapped = !hexagonal && (tile & tile_flip_diagonal);
    // It keeps its bottom left corner, though its width and height have changed places.
    if (swapped) centre += Vec2(box.y - box.x, box.x - box.y) / 2.F;

    const auto turn = [&](Vec2 edge) {
        if (swapped) edge = {-edge.y, -edge.x};
        if (tile & tile_flip_x) edge.x = -edge.x;
        if (tile & tile_flip_y) edge.y = -edge.y;
        if (!hexagonal) return edge;
        constexpr float sine = std::numbers::sqrt3_v<float> / 2;
        constexpr Vec2 turns[] = {{1, 0}, {0.5F, sine}, {-0.5F, sine}, {-1, 0}};
        const Vec2 by = turns[(tile & tile_flip_diagonal ? 1 : 0) + (tile & tile_turn_120 ? 2 : 0)];
        return Vec2(edge.x * by.x + edge.y * by.y, edge.y * by.x - edge.x * by.y);
    };
    const Vec2 across = turn({drawn.x, 0}), up = turn({0, drawn.y});
    return {centre - (across + up) / 2.F, across, up};
}

std::uint32_t TileAnimation::shown_at(double seconds, Cell cell) const {
    // In whole microseconds, so that a frame of 0.1 s ends at 0.1 s, though no float says that.
    const auto whole = [](double length) { return std::round(length * 1e6); };
    double length = 0;
    for (const TileFrame& frame : frames) length += whole(frame.duration);
    reflect::Hasher place;
    place.add(cell.x);
    place.add(cell.y);
    const double ahead = scatter ? static_cast<double>(place.value() >> 16) : 0;
    double left = std::fmod(whole(seconds) + ahead, length);
    for (const TileFrame& frame : frames) {
        left -= whole(frame.duration);
        if (left < 0) return frame.tile;
    }
    return frames.empty() ? tile : frames.front().tile;
}

void TileShape::describe(reflect::Describe<TileShape>& type) {
    type.field(&TileShape::shape).doc("What it was drawn as. All but a polyline and a point are closed.");
    type.field(&TileShape::points).doc("Its outline, in pixels from the bottom left of the tile, with +Y up.");
    type.field(&TileShape::class_name).rename("class").doc("For the game's own use.");
    type.field(&TileShape::properties).doc("For the game's own use.");
}

void TileFrame::describe(reflect::Describe<TileFrame>& type) {
    type.field(&TileFrame::tile).range(0, max_gid).doc("A tile of the same tileset, from 0.");
    type.field(&TileFrame::duration).range(0).doc("In seconds.");
}

void TileAnimation::describe(reflect::Describe<TileAnimation>& type) {
    type.field(&TileAnimation::tile).range(0, max_gid).doc("The tile that is animated, within the tileset from 0.");
    type.field(&TileAnimation::frames).doc("What is shown in its place, in a loop.");
    type.field(&TileAnimation::scatter).doc("Whether each cell is at its own point of the loop.");
}

void TileInfo::describe(reflect::Describe<TileInfo>& type) {
    type.field(&TileInfo::id).range(0, max_gid).doc("Within the tileset, from 0.");
    type.field(&TileInfo::class_name).rename("class").doc("For the game's own use.");
    type.field(&TileInfo::texture_id).asset("image").doc("An image of its own, in place of the tileset's.");
    type.field(&TileInfo::rect).range(0, max_image_side).doc("Of its own image: left, top, width and height.");
    type.field(&TileInfo::shapes).doc("Its collision shapes.");
    type.field(&TileInfo::properties).doc("For the game's own use.");
}

void Tileset::describe(reflect::Describe<Tileset>& type) {
    type.field(&Tileset::name).doc("For the game's own use.");
    type.field(&Tileset::texture_id).asset("image").doc("The image that the tiles are cut from, row by row.");
    type.field(&Tileset::first_gid).range(0, max_gid).doc("What a cell holds to show the first tile.");
    type.field(&Tileset::tile_width).range(1, max_image_side).doc("In pixels of the image.");
    type.field(&Tileset::tile_height).range(1, max_image_side).doc("In pixels of the image.");
    type.field(&Tileset::columns).range(0, max_image_side).doc("Tiles in a row; with 0, as many as fit.");
    type.field(&Tileset::tile_count).range(0, max_gid).doc("With none, as many as fit.");
    type.field(&Tileset::image_width).range(0, max_image_side).doc("What the image counts as; with 0, its own.");
    type.field(&Tileset::image_height).range(0, max_image_side).doc("What the image counts as; with 0, its own.");
    type.field(&Tileset::margin).range(0, max_image_side).doc("Pixels above and left of the first tile.");
    type.field(&Tileset::spacing).range(0, max_image_side).doc("Pixels between tiles.");
    type.field(&Tileset::offset).doc("Moves each tile, in its own pixels with +Y up.");
    type.field(&Tileset::render_size).doc("A tile is as wide as its cell, of its own size, or of the cell's.");
    type.field(&Tileset::keep_aspect).doc("Whether a tile is fitted into a box of other proportions, not stretched.");
    type.field(&Tileset::transparent_color).doc("Pixels of this colour are not drawn.");
    type.field(&Tileset::tiles).doc("What is special about single tiles.");
    type.field(&Tileset::animations).doc("The tiles that are animated.");
    type.field(&Tileset::properties).doc("For the game's own use.");
}

} // namespace orrery
