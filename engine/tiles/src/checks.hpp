// What inline maps and Tiled's are both checked for.
#pragma once

#include <orrery/reflect/decoder.hpp>
#include <orrery/tiles/tileset.hpp>

#include <algorithm>
#include <format>

namespace orrery::tiles {

/// Tells quickly whether a tile is in one of some tilesets, which must stay where they are.
class KnownTiles {
public:
    explicit KnownTiles(std::span<const Tileset> tilesets) {
        for (const Tileset& tileset : tilesets) sorted_.push_back(&tileset);
        std::ranges::stable_sort(sorted_, {}, &Tileset::first_gid);
    }

    /// Null if none has it.
    const Tileset* tileset_of(TileRef tile) const {
        const auto after = std::ranges::upper_bound(sorted_, gid_of(tile), {}, &Tileset::first_gid);
        if (after == sorted_.begin()) return nullptr;
        const Tileset* const tileset = after[-1];
        return tileset->has(gid_of(tile) - tileset->first_gid) ? tileset : nullptr;
    }
    bool accepts(TileRef tile) const { return gid_of(tile) == 0 || tileset_of(tile); }

private:
    std::vector<const Tileset*> sorted_;
};

inline std::string unknown_tile(TileRef tile, Cell cell) {
    return std::format("no tileset has the tile {}, which is in the cell ({}, {})", gid_of(tile), cell.x, cell.y);
}

inline std::string wrong_count(int width, int height, std::string_view found) {
    return std::format("expected {} cells for {} x {}, found {}", std::int64_t{width} * height, width, height, found);
}

inline constexpr const char* too_many_cells = "the map is larger than the limit of 64 million cells";

/// Reports an error in a field somewhere below the one that is being read.
inline void error_below(reflect::Decoder& decoder, std::string_view field, const reflect::Value& at, std::string text) {
    decoder.error(at, std::move(text));
    std::string& path = decoder.problems.back().path;
    path.append(path.empty() ? "" : ".").append(field);
}

/// Reads a struct's own fields, and tells whether they were free of errors.
template <class T>
bool read_fields(T& object, const reflect::Value& value, reflect::Decoder& decoder) {
    const std::size_t first = decoder.problems.size();
    decoder.read_fields(reflect::type_of<T>(), &object, value);
    return !std::ranges::contains(std::span(decoder.problems).subspan(first), reflect::Severity::Error,
                                  &reflect::Problem::severity);
}

} // namespace orrery::tiles
