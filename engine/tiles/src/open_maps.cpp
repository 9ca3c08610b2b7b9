#include "map_changes.hpp"

#include <orrery/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/assets.hpp>
#include <orrery/components.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/tiles.hpp>
#include <orrery/tiles/tiled_map.hpp>

namespace orrery {
namespace {

void despawn_objects(World& world, Entity map) {
    if (!world.remove<SpawnedObjects>(map)) return;
    for (const Entity child : world.children(map))
        if (world.has<MapObject>(child)) world.despawn(child);
}

void spawn_objects(World& world, Entity map, const TiledMap& file) {
    for (const auto& [name, transform, object] : file.objects) {
        if (name.empty())
            world.spawn(Parent{map}, transform, object);
        else
            world.spawn(Name{name}, Parent{map}, transform, object);
    }
}

void open_file(World& world, Entity entity) {
    auto& map = world.get<Tilemap>(entity);
    // With the source gone, layers that code has put in the place of the file's are an inline map.
    if (map.file && (!map.source.empty() || tiles::as_changes(map))) tiles::take_content(map, {});
    map.opened = map.source;
    map.file = map.source.empty() ? nullptr : world.resource<Assets>().get<TiledMap>(map.source);
    if (!map.file) return;
    if (!std::exchange(map.saved_whole, false)) tiles::take_content(map, map.file->content);
    tiles::apply_changes(map);

    std::vector<std::string_view> names;
    names.reserve(map.layers.size());
    for (const MapLayer& layer : map.layers) names.push_back(layer.name);
    for (const LayerChange& change : map.changes)
        log::warning("{}, tilemap.changes: {} has no {}layer {}{}", world.describe(entity), reflect::quote(map.source),
                     change.nth > 0 ? "further " : "", reflect::quote(change.layer),
                     change.nth > 0 ? "" : reflect::suggestion(change.layer, names));
}

bool has_right_objects(const Tilemap& map, const SpawnedObjects* spawned) {
    return spawned ? spawned->source == map.source : !map.file;
}

void open_maps(Query<Entity, const Tilemap, const SpawnedObjects*> maps,
               Query<Entity, With<SpawnedObjects>, Without<Tilemap>> former_maps, Commands<> commands) {
    for (const auto [entity, map, spawned] : maps)
        if (map.opened != map.source || !has_right_objects(map, spawned))
            commands.call([entity](World& world) { open_map(world, entity); });
    for (const Entity entity : former_maps) commands.call([entity](World& world) { open_map(world, entity); });
}

struct OpenedMap {
    Entity entity;
    std::string source;
};

void list_opened(World& world, std::vector<OpenedMap>& opened) {
    opened.clear();
    for (const auto [entity, map] : world.query<Entity, const Tilemap>())
        if (!map.opened.empty()) opened.push_back({entity, map.opened});
}

// A map from a snapshot file has its layers as they were, so opening it again would undo what was done to them.
void reattach_files(World& world, const std::vector<OpenedMap>& opened) {
    for (const auto& [entity, source] : opened) {
        const Tilemap* const map = world.alive(entity) ? world.try_get<const Tilemap>(entity) : nullptr;
        if (!map || map->opened == source) continue;
        // These fields are no state, and a tracked set must not report a change that the saved game never had.
        auto& untracked = const_cast<Tilemap&>(*map);
        untracked.opened = source;
        untracked.file = world.resource<Assets>().get<TiledMap>(source);
    }
}

} // namespace

void open_map(World& world, Entity entity) {
    if (!world.alive(entity)) return;
    const Tilemap* const map = world.try_get<const Tilemap>(entity);
    if (!map) return despawn_objects(world, entity);
    if (map->opened != map->source) open_file(world, entity);
    if (has_right_objects(*map, world.try_get<const SpawnedObjects>(entity))) return;

    // Copies, as the component moves when its entity gains or loses another.
    const std::shared_ptr<const TiledMap> file = map->file;
    SpawnedObjects spawned{map->source};
    despawn_objects(world, entity);
    if (!file) return;
    world.add(entity, std::move(spawned));
    spawn_objects(world, entity, *file);
}

void SpawnedObjects::describe(reflect::Describe<SpawnedObjects>& type) {
    type.category("Visuals").doc("Beside a tilemap whose file's objects have been spawned.");
    type.field(&SpawnedObjects::source).reported().doc("The map that they came from.");
}

void tilemaps(App& app) {
    app.import(core_components).import(assets);
    app.world().resource<Assets>().add_kind<TiledMap>();
    app.component<Tilemap>("tilemap");
    app.component<TilemapCollider>("tilemap_collider");
    app.component<MapObject>("map_object");
    app.component<SpawnedObjects>("spawned_objects");
    SavedState::of(app).add<std::vector<OpenedMap>>(
        "opened_maps", [&app](auto& opened) { list_opened(app.world(), opened); },
        [&app](const auto& opened) { reattach_files(app.world(), opened); });
    app.run_after_load(app.system<open_maps>("OpenMaps").phase(PostLoad));
    app.system<open_maps>("OpenLateMaps").phase(PostUpdate);
}

} // namespace orrery
