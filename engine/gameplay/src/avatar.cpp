#include <orrery/app.hpp>
#include <orrery/components.hpp>
#include <orrery/gameplay/avatar.hpp>
#include <orrery/scene/load.hpp>
#include <orrery/scene/prefab.hpp>
#include <orrery/scene/scene_decoder.hpp>

namespace orrery {
namespace {

/// Gives the ship the position and rotation that another entity has in the world, and leaves it the scale of its
/// prefab.
void place_at(World& world, Entity ship, Entity other) {
    const Transform* const place = world.try_get<const Transform>(other);
    if (!place) return;
    const Transform* const own = world.try_get<const Transform>(ship);
    Transform placed{place->position, place->rotation, own ? own->scale : Vec3(1)};
    for (Entity above = world.parent(other); above; above = world.parent(above)) {
        const Transform* const frame = world.try_get<const Transform>(above);
        if (!frame) continue;
        placed.position = frame->position + frame->rotation * (frame->scale * placed.position);
        placed.rotation = frame->rotation * placed.rotation;
    }
    world.set(ship, placed);
}

void swap_ship(World& world, Entity avatar, Entity old_ship, const std::string& prefab) {
    if (!world.has<Avatar>(avatar)) return;
    const PrefabResult ship = prefab.empty() ? PrefabResult() : spawn_prefab(world, prefab);
    for (const Diagnostic& problem : ship.diagnostics) problem.log();
    if (ship) {
        place_at(world, ship.entity, world.alive(old_ship) ? old_ship : avatar);
        world.set(ship.entity, PilotedBy{avatar});
    }
    world.set(avatar, Piloting{ship.entity, prefab});
    world.despawn(old_ship);
}

void follow_avatars(Tracked<const Avatar, const Piloting*> players, Tracked<const PilotedBy> ships,
                    Commands<> commands) {
    for (const auto [entity, avatar, piloting] : players.removed()) {
        if (piloting) commands.despawn(piloting->ship);
        commands.remove<Piloting>(entity);
    }
    // One that comes from a saved scene has its ship already.
    for (const auto& rows : {players.added(), players.changed()}) {
        for (const auto [entity, avatar, piloting] : rows) {
            if (piloting && piloting->prefab == avatar.ship) continue;
            commands.call([entity, old = piloting ? piloting->ship : Entity(), prefab = avatar.ship](World& world) {
                swap_ship(world, entity, old, prefab);
            });
        }
    }
    // A scene may have been saved just after a player left, with the ship still in it.
    for (const auto [ship, piloted] : ships.added()) {
        if (players.contains(piloted.avatar)) continue;
        commands.despawn(ship);
        commands.remove<Piloting>(piloted.avatar);
    }
}

} // namespace

void Avatar::describe(reflect::Describe<Avatar>& type) {
    type.category("Gameplay").doc("A player. Joining spawns the ship, a change of ship swaps it, leaving despawns it.");
    type.field(&Avatar::player).doc("The player's name, for the game's own use.");
    type.field(&Avatar::ship).doc("The path of a prefab; empty for no ship.");
    type.load([](Avatar& avatar, const reflect::Value& value, reflect::Decoder& decoder) {
        decoder.read_fields(reflect::type_of<Avatar>(), &avatar, value);
        if (SceneDecoder* const scene = SceneDecoder::of(decoder)) scene->uses_prefab(value["ship"]);
    });
}

void Piloting::describe(reflect::Describe<Piloting>& type) {
    type.category("Gameplay").doc("Beside an avatar: the ship that it was given.");
    type.field(&Piloting::ship).reported().doc("Nobody if it is destroyed or could not be spawned.");
    type.field(&Piloting::prefab).reported().doc("What it was made from.");
}

void PilotedBy::describe(reflect::Describe<PilotedBy>& type) {
    type.category("Gameplay").doc("On an avatar's ship.");
    type.field(&PilotedBy::avatar).reported().doc("The entity that has the avatar.");
}

void avatar_system(App& app) {
    app.import(core_components).import(scene_components);
    app.component<Avatar>("avatar");
    app.component<Piloting>("piloting");
    app.component<PilotedBy>("piloted_by");
    app.system<follow_avatars>("Avatar").phase(PreUpdate);
}

} // namespace orrery
