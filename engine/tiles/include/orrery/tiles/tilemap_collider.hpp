#pragma once

#include <orrery/components/collider_2d.hpp>
#include <orrery/tiles/tilemap.hpp>

namespace orrery {

/// Makes layers of its entity's Tilemap solid to 2D physics: those marked `collision`, and those that it names.
struct TilemapCollider {
    enum class Solidity : std::uint8_t { None, Solid, OneWay };

    std::vector<std::string> solid{};
    std::vector<std::string> one_way{};
    float friction = 0.5F;
    float restitution = 0;
    std::uint32_t collision_membership = default_collision_groups;
    std::uint32_t collision_filter = default_collision_groups;
    Color debug_color{0, 1, 0, 1};

    /// One that is named in `one_way` is that, even if it is solid too.
    Solidity solidity_of(const MapLayer& layer) const;

    static void describe(reflect::Describe<TilemapCollider>& type);
};

/// Adds the solid parts of an area of a layer to `pieces`, in the entity's own space times `scale`. A tile that has
/// collision shapes gives those, and any other fills its cell. On a straight grid such cells are merged into blocks,
/// or with `only_rows` into rows, so that each keeps its top.
void add_solid_pieces(const Tilemap& map, const MapLayer& layer, CellArea area, Vec2 scale, bool only_rows,
                      std::vector<Convex2D>& pieces);

} // namespace orrery
