#include "plane/map_figure.hpp"

#include <orrery/reflect/hash.hpp>

#include <ranges>

namespace orrery::physics {
namespace {

using Solidity = TilemapCollider::Solidity;

constexpr int chunk_side = 32;

std::uint64_t morton_code(Cell cell) {
    std::uint64_t code = 0;
    for (int bit = 0; bit < 32; ++bit)
        for (const int axis : {0, 1})
            code |= std::uint64_t{(static_cast<std::uint32_t>(cell[axis]) ^ 0x8000'0000) >> bit & 1}
                    << (2 * bit + axis);
    return code;
}

std::uint64_t form_of(const Tilemap& map, const TilemapCollider& collider, Vec2 scale) {
    reflect::Hasher hasher;
    const auto add = [&](const auto&... values) { (hasher.add(reflect::hash(values)), ...); };
    add(scale, map.tile_size, map.orientation, map.hex_side, map.stagger_axis, map.stagger_index, map.skew,
        map.tilesets);
    for (const MapLayer& layer : map.layers)
        if (const Solidity solidity = collider.solidity_of(layer); solidity != Solidity::None)
            add(solidity, layer.offset);
    return hasher.value();
}

Figure::Shared build_chunk(const Tilemap& map, const TilemapCollider& collider, Vec2 scale, Cell first) {
    std::vector<Piece> pieces;
    for (const MapLayer& layer : map.layers) {
        const Solidity solidity = collider.solidity_of(layer);
        if (solidity == Solidity::None) continue;
        std::vector<Convex2D> shapes;
        add_solid_pieces(map, layer, {first, first + (chunk_side - 1)}, scale, solidity == Solidity::OneWay, shapes);
        for (Convex2D& shape : shapes) pieces.emplace_back(std::move(shape), solidity == Solidity::OneWay);
    }
    return Figure::of(std::move(pieces));
}

} // namespace

Figure::Shared MapFigure::update(const Tilemap& map, const TilemapCollider& collider, Vec2 scale) {
    if (const std::uint64_t form = form_of(map, collider, scale); form != form_) {
        *this = {};
        form_ = form;
    }
    std::map<std::uint64_t, Cell> stale;
    std::size_t place = 0;
    for (const MapLayer& layer : map.layers) {
        if (collider.solidity_of(layer) == Solidity::None) continue;
        if (place == seen_.size()) seen_.emplace_back();
        for (const CellArea& area : layer.cells.areas_changed_since(seen_[place])) {
            const Cell first = area.first & -chunk_side;
            stale.emplace(morton_code(first), first);
        }
        seen_[place++] = layer.cells;
    }

    bool differs = false;
    for (const auto& [code, first] : stale) {
        Figure::Shared& chunk = chunks_[code];
        if (Figure::Shared built = build_chunk(map, collider, scale, first); !Figure::are_equal(built, chunk)) {
            chunk = std::move(built);
            differs = true;
        }
        if (!chunk) chunks_.erase(code);
    }
    if (differs) whole_ = Figure::join(chunks_ | std::views::values | std::ranges::to<std::vector>());
    return whole_;
}

} // namespace orrery::physics
