#include <orrery/reflect.hpp>
#include <orrery/tiles/tile_cells.hpp>

#include <algorithm>
#include <memory_resource>
#include <stdexcept>

namespace orrery {
namespace {

constexpr int block_bits = 4, block_side = 1 << block_bits;
constexpr int branch_bits = 3, branch_side = 1 << branch_bits;

// A node of height 0 is a Block, and any other a Branch.
using Block = std::array<TileRef, std::size_t{block_side} * block_side>;
using Branch = std::array<std::shared_ptr<void>, std::size_t{branch_side} * branch_side>;
using Wide = glm::vec<2, std::int64_t>;

/// What a snapshot file has for each block that holds a tile.
struct SavedBlock {
    int x = 0, y = 0;
    Block tiles{};
};

constexpr int bits_at(int height) {
    return block_bits + branch_bits * height;
}

std::size_t quarter_of(Cell cell) {
    return (cell.x < 0 ? 1 : 0) + (cell.y < 0 ? 2 : 0);
}

Wide origin_of(std::size_t quarter, int height) {
    const std::int64_t side = std::int64_t{1} << bits_at(height);
    return {quarter & 1 ? -side : 0, quarter & 2 ? -side : 0};
}

bool reaches(int height, Cell cell) {
    return (cell >> bits_at(height)) == (cell >> 31);
}

std::size_t child_at(Cell cell, int height) {
    const Cell child = cell >> bits_at(height - 1) & (branch_side - 1);
    return child.y * branch_side + child.x;
}

std::size_t place_in_block(Cell cell) {
    return (cell.y & (block_side - 1)) * block_side + (cell.x & (block_side - 1));
}

std::uint64_t digest_of(Cell cell, TileRef tile) {
    if (tile == 0) return 0;
    reflect::Hasher hasher;
    hasher.add(std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32 | static_cast<std::uint32_t>(cell.x));
    hasher.add(tile);
    return hasher.value();
}

template <class Node>
Node& unshared(std::shared_ptr<void>& node) {
    if (!node)
        node = std::make_shared<Node>();
    else if (node.use_count() > 1)
        node = std::make_shared<Node>(*static_cast<const Node*>(node.get()));
    else // use_count orders nothing. Dropping a handle does: after the reads of a thread that has just let go.
        std::shared_ptr<void>(node).reset();
    return *static_cast<Node*>(node.get());
}

struct FoundBlock {
    Cell origin;
    const Block* block;
};

void find_blocks(const void* node, int height, Wide origin, CellArea area, std::pmr::vector<FoundBlock>& found) {
    if (!node) return;
    const Wide first = Wide(area.first) - origin, last = Wide(area.last) - origin;
    const std::int64_t side = std::int64_t{1} << bits_at(height);
    if (last.x < 0 || last.y < 0 || first.x >= side || first.y >= side) return;
    if (height == 0) return found.push_back({Cell(origin), static_cast<const Block*>(node)});

    const int bits = bits_at(height - 1);
    const auto child = [&](std::int64_t at) { return std::clamp<std::int64_t>(at, 0, side - 1) >> bits; };
    for (std::int64_t y = child(first.y); y <= child(last.y); ++y)
        for (std::int64_t x = child(first.x); x <= child(last.x); ++x)
            find_blocks((*static_cast<const Branch*>(node))[y * branch_side + x].get(), height - 1,
                        origin + Wide(x << bits, y << bits), area, found);
}

/// Calls `visit(now, before, origin)` for each pair of blocks that are not shared. Either may be null.
template <class F>
void compare(const void* now, const void* before, int height, Wide origin, const F& visit) {
    if (now == before) return;
    if (height == 0) return visit(static_cast<const Block*>(now), static_cast<const Block*>(before), Cell(origin));
    const auto at = [](const void* node, int i) {
        return node ? (*static_cast<const Branch*>(node))[i].get() : nullptr;
    };
    const std::int64_t side = std::int64_t{1} << bits_at(height - 1);
    for (int i = 0; i < branch_side * branch_side; ++i)
        compare(at(now, i), at(before, i), height - 1, origin + Wide(i % branch_side, i / branch_side) * side, visit);
}

} // namespace

void TileCells::Tree::grow(std::size_t quarter) {
    ++height;
    if (!root) return;
    auto branch = std::make_shared<Branch>();
    (*branch)[child_at(Cell(origin_of(quarter, height - 1)), height)] = std::move(root);
    root = std::move(branch);
}

TileRef TileCells::get(Cell cell) const {
    const Tree& tree = quarters_[quarter_of(cell)];
    if (!reaches(tree.height, cell)) return 0;
    const void* node = tree.root.get();
    for (int height = tree.height; node && height > 0; --height)
        node = (*static_cast<const Branch*>(node))[child_at(cell, height)].get();
    return node ? (*static_cast<const Block*>(node))[place_in_block(cell)] : 0;
}

TileRef* TileCells::writable(Cell cell) {
    Tree& tree = quarters_[quarter_of(cell)];
    while (!reaches(tree.height, cell)) tree.grow(quarter_of(cell));
    std::shared_ptr<void>* node = &tree.root;
    for (int height = tree.height; height > 0; --height) node = &unshared<Branch>(*node)[child_at(cell, height)];
    return &unshared<Block>(*node)[place_in_block(cell)];
}

void TileCells::set_row(Cell first, std::span<const TileRef> tiles) {
    const std::int64_t count = std::min<std::int64_t>(std::ssize(tiles), std::int64_t{INT_MAX} - first.x + 1);
    TileRef* place = nullptr;
    for (std::int64_t i = 0; i < count; ++i) {
        const Cell cell(first.x + i, first.y);
        const TileRef tile = gid_of(tiles[i]) != 0 ? tiles[i] : 0;
        place = place && cell.x % block_side != 0 ? place + 1 : nullptr;
        if (!place && get(cell) == tile) continue;
        if (!place) place = writable(cell);
        digest_ += digest_of(cell, tile) - digest_of(cell, *place);
        count_ += int{tile != 0} - int{*place != 0};
        *place = tile;
    }
}

void TileCells::collect(CellArea area, std::vector<PlacedTile>& out, int step) const {
    // Enough for any screenful, so that drawing does not allocate.
    std::array<std::byte, 16'384> room; // NOLINT(*-member-init)
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
    std::pmr::vector<FoundBlock> blocks(&memory);
    for (std::size_t quarter = 0; quarter < quarters_.size(); ++quarter) {
        const Tree& tree = quarters_[quarter];
        find_blocks(tree.root.get(), tree.height, origin_of(quarter, tree.height), area, blocks);
    }
    std::ranges::sort(blocks, {}, [](const FoundBlock& one) { return std::pair(one.origin.y, one.origin.x); });

    const int skipped = std::max(step, 1) - 1;
    for (auto band = blocks.begin(); band != blocks.end();) {
        const int top = band->origin.y;
        const auto end = std::find_if(band, blocks.end(), [&](const FoundBlock& one) { return one.origin.y != top; });
        for (int row = 0; row < block_side; ++row) {
            const int y = top + row;
            if (y < area.first.y || y > area.last.y || (y & skipped) != 0) continue;
            for (const FoundBlock& found : std::span(band, end))
                for (int column = 0; column < block_side; ++column) {
                    const int x = found.origin.x + column;
                    const TileRef tile = (*found.block)[row * block_side + column];
                    if (tile != 0 && x >= area.first.x && x <= area.last.x && (x & skipped) == 0)
                        out.push_back({x, y, tile});
                }
        }
        band = end;
    }
}

template <class F>
void TileCells::each_unshared(const TileCells& earlier, const F& visit) const {
    for (std::size_t quarter = 0; quarter < quarters_.size(); ++quarter) {
        Tree now = quarters_[quarter], before = earlier.quarters_[quarter];
        while (now.height != before.height) (now.height < before.height ? now : before).grow(quarter);
        compare(now.root.get(), before.root.get(), now.height, origin_of(quarter, now.height), visit);
    }
}

std::vector<CellArea> TileCells::areas_changed_since(const TileCells& earlier) const {
    std::vector<CellArea> areas;
    each_unshared(earlier, [&](const Block* now, const Block* before, Cell first) {
        if (!now || !before || *now != *before) areas.push_back({first, first + (block_side - 1)});
    });
    return areas;
}

std::vector<PlacedTile> TileCells::changes_since(const TileCells& earlier) const {
    std::vector<PlacedTile> changes;
    each_unshared(earlier, [&](const Block* now, const Block* before, Cell first) {
        const auto at = [](const Block* block, int i) { return block ? (*block)[i] : 0; };
        for (int i = 0; i < block_side * block_side; ++i)
            if (at(now, i) != at(before, i))
                changes.push_back({first.x + i % block_side, first.y + i / block_side, at(now, i)});
    });
    std::ranges::sort(changes, {}, [](const PlacedTile& one) { return std::pair(one.y, one.x); });
    return changes;
}

void TileCells::describe(reflect::Describe<TileCells>& type) {
    type.doc(R"(A list of cells such as {"x": 3, "y": 0, "tile": 7})");
    type.field(&TileCells::digest_, "digest").hidden();
    type.load([](TileCells& cells, const reflect::Value& value, reflect::Decoder& decoder) {
        std::vector<PlacedTile> given;
        decoder.read(given, value);
        cells = {};
        for (const auto [x, y, tile] : given) cells.set({x, y}, tile);
    });
    type.dump([](const TileCells& cells, reflect::Encoder& encoder) { return encoder.write(cells.changes_since({})); });
    type.saved_as(
        [](const TileCells& cells) {
            std::vector<SavedBlock> blocks;
            cells.each_unshared({}, [&](const Block* block, const Block*, Cell first) {
                if (block && *block != Block{}) blocks.push_back({first.x, first.y, *block});
            });
            std::ranges::sort(blocks, {}, [](const SavedBlock& one) { return std::pair(one.y, one.x); });
            return blocks;
        },
        [](TileCells& cells, const std::vector<SavedBlock>& blocks) {
            cells = {};
            for (const auto& [x, y, tiles] : blocks) {
                if (x % block_side != 0 || y % block_side != 0)
                    throw std::runtime_error("a block of cells must start at a multiple of 16");
                for (int row = 0; row < block_side; ++row)
                    cells.set_row({x, y + row}, std::span(tiles).subspan(std::size_t{block_side} * row, block_side));
            }
        });
}

} // namespace orrery
