#pragma once

#include <orrery/reflect/fwd.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <climits>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace orrery {

/// What a cell holds, as in Tiled: 0 for nothing, or a tile's global id with any of the flags below.
using TileRef = std::uint32_t;

inline constexpr TileRef tile_flip_x = 0x8000'0000;
inline constexpr TileRef tile_flip_y = 0x4000'0000;
/// Swaps the image's axes, before the other flips. On a hexagonal grid it turns 60° clockwise, after them.
inline constexpr TileRef tile_flip_diagonal = 0x2000'0000;
/// Turns 120° clockwise, on a hexagonal grid only.
inline constexpr TileRef tile_turn_120 = 0x1000'0000;
inline constexpr std::uint32_t max_gid = 0x0FFF'FFFF;

constexpr std::uint32_t gid_of(TileRef tile) {
    return tile & max_gid;
}

/// The most cells that a file may give a map, in all its layers.
inline constexpr std::uint64_t max_map_cells = 64'000'000;

/// A column and a row. Rows count downwards, as in Tiled.
using Cell = glm::ivec2;

/// The cells from `first` to `last`, both included. By default, all there can be.
struct CellArea {
    Cell first{INT_MIN, INT_MIN};
    Cell last{INT_MAX, INT_MAX};
};

/// A cell, and what it holds.
struct PlacedTile {
    int x = 0;
    int y = 0;
    TileRef tile = 0;

    bool operator==(const PlacedTile&) const = default;
};

/// An endless grid of tiles, in which empty stretches take no memory. Copying and hashing take constant time: copies
/// share their blocks of 16 × 16 cells, and a write copies only the block that it touches.
class TileCells {
public:
    /// 0 for a cell that was never set.
    TileRef get(Cell cell) const;
    void set(Cell cell, TileRef tile) { set_row(cell, {&tile, 1}); }
    /// Sets cells from `first` to the right. Much quicker than one at a time.
    void set_row(Cell first, std::span<const TileRef> tiles);
    /// How many are not empty.
    std::uint64_t count() const { return count_; }

    /// Adds those of an area that are not empty to `out`, row by row. Time follows what is there, not the area's size.
    /// With a `step`, a power of two, it takes only every such row and column.
    void collect(CellArea area, std::vector<PlacedTile>& out, int step = 1) const;
    /// The cells that differ from those of `earlier`, row by row, with what they hold now. If that is a copy of this
    /// from some time ago, the time follows the number of blocks that were written since.
    std::vector<PlacedTile> changes_since(const TileCells& earlier) const;
    /// Blocks that between them hold all of those cells.
    std::vector<CellArea> areas_changed_since(const TileCells& earlier) const;

    static void describe(reflect::Describe<TileCells>& type);

private:
    /// One quarter of the plane. It grows away from the origin, a level at a time.
    struct Tree {
        std::shared_ptr<void> root;
        int height = 0;

        void grow(std::size_t quarter);
    };

    TileRef* writable(Cell cell);
    template <class F>
    void each_unshared(const TileCells& earlier, const F& visit) const;

    std::array<Tree, 4> quarters_;
    std::uint64_t count_ = 0;
    /// The sum of a hash of each cell that is not empty.
    std::uint64_t digest_ = 0;
};

} // namespace orrery
