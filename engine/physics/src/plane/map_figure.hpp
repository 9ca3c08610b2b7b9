#pragma once

#include "plane/figure.hpp"

#include <orrery/tiles/tilemap_collider.hpp>

#include <map>

namespace orrery::physics {

/// The figure of one Tilemap, in chunks, so that a changed cell costs the building of one.
class MapFigure {
public:
    /// Null if nothing is solid. While nothing that counts has changed, it is the same one.
    Figure::Shared update(const Tilemap& map, const TilemapCollider& collider, Vec2 scale);

private:
    /// Of all that decides the figure, but the cells.
    std::uint64_t form_ = 0;
    /// The cells of each solid layer, as they were built.
    std::vector<TileCells> seen_;
    /// In Morton order, which keeps neighbours together.
    std::map<std::uint64_t, Figure::Shared> chunks_;
    Figure::Shared whole_;
};

} // namespace orrery::physics
