#include "map_painter.hpp"
#include "showing.hpp"

#include <orrery/ecs/res.hpp>
#include <orrery/tiles.hpp>
#include <orrery/view/complaints.hpp>
#include <orrery/view_2d.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// Kept so that a frame allocates nothing.
struct MapScratch {
    view::MapPainter painter;
    std::vector<Entity> maps;
    std::vector<view::ShownObject> objects;
};

void sync_tilemaps(Query<Entity, With<Tilemap>> all,
                   SubWorld<const Tilemap, const MapObject, const Material2D, const Unlit> parts,
                   Res<const DrawnPoses> drawn, Poses poses, Res<Palette> palette, Res<const Assets> assets,
                   Res<FramePacket> packet, Res<Complaints> complaints, Res<MapScratch> scratch) {
    scratch->maps.clear();
    for (const Entity entity : all) scratch->maps.push_back(entity);
    std::ranges::sort(scratch->maps, {}, &Entity::index);

    for (const Entity entity : scratch->maps) {
        const auto& map = parts.get<const Tilemap>(entity);
        const Mat4 pose = drawn->of(entity, poses);
        if (!map.visible || !complaints->check_pose(entity, pose, *drawn, poses)) continue;
        const view::MapShading shading{parts.try_get<const Material2D>(entity), parts.has<Unlit>(entity)};

        scratch->objects.clear();
        for (const Entity child : parts.children(entity)) {
            const auto* const object = parts.try_get<const MapObject>(child);
            if (!object || !object->visible || (object->tile == 0 && !object->text)) continue;
            const Mat4 place = drawn->of(child, poses);
            if (!complaints->check_pose(child, place, *drawn, poses)) continue;
            const auto* const own = parts.try_get<const Material2D>(child);
            scratch->objects.push_back({object,
                                        view::MapPose::of(place),
                                        {own ? own : shading.material, shading.unlit || parts.has<Unlit>(child)}});
        }

        const auto faults =
            scratch->painter.draw({*palette, *assets, packet->flat}, map, pose, shading, scratch->objects);
        if (faults.unknown_tile) complaints->warn(entity, "tilemap.layers", "hold a tile that no tileset has", poses);
        if (faults.not_finite) complaints->warn(entity, "tilemap", "has a number that is not finite", poses);
    }
}

} // namespace

void tilemap_sync_system(App& app) {
    app.import(tilemaps).import(view_2d_core);
    World& world = app.world();
    world.emplace_resource<MapScratch>();
    world.name_resource<MapScratch>("map_scratch");
    // The picture of a load needs the maps open, whichever module was imported first.
    world.resource<view::Showing>().only_on_load.push_back(world.find_system("OpenMaps"));
    show_on_load(app, app.system<sync_tilemaps>("TilemapSync").phase(world.find_phase("OnDraw")));
}

} // namespace orrery
