// Tilemaps: inline, and from Tiled's files. TilemapSync, in <orrery/view_2d.hpp>, draws them.
#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/tiles/map_object.hpp>
#include <orrery/tiles/tilemap.hpp>
#include <orrery/tiles/tilemap_collider.hpp>

namespace orrery {

class App;
class World;

/// Beside a Tilemap whose file's objects have been spawned, so that a saved scene does not get them twice.
struct SpawnedObjects {
    std::string source;

    static void describe(reflect::Describe<SpawnedObjects>& type);
};

/// The components, and the systems that call open_map for each Tilemap whose `source` is new: `OpenMaps`, after a load
/// and in PostLoad, and `OpenLateMaps`, in PostUpdate.
void tilemaps(App& app);

/// Gives the entity's Tilemap the grid, tilesets and layers of its `source`, and replaces the objects of an earlier
/// source with this one's. It does nothing if that is done already. Call it outside any loop over a query.
void open_map(World& world, Entity entity);

} // namespace orrery
