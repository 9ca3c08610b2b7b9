#include <orrery/gameplay.hpp>

using namespace orrery;

namespace {

struct Medkit {
    float amount = 20;
};

void pick_up(Events<ContactBegan> contacts, SubWorld<const Medkit, const Health> world, Publish<HealthRequest> request,
             Commands<> commands) {
    for (const auto [entity, other] : contacts) {
        if (!world.has<Medkit>(entity) || !world.has<Health>(other)) continue;
        request(HealthRequest::heal(other, world.get<const Medkit>(entity).amount));
        commands.despawn(entity);
    }
}

} // namespace

int main() {
    App app;
    World& world = app.import(gameplay).world();
    const Entity ship = world.spawn(Transform{}, CollisionShape{2}, Defense{5}, Health{}, Team{1}, Respawn{3});
    world.spawn(Transform{.position = {-500, 0, 0}}, Velocity{60'000}, CollisionShape{}, Attack{30}, Team{2});
    world.progress(); // the shot flies 1,000 units, and leaves the ship at 75
    if (world.get<const Health>(ship).current != 75) return 1;

    app.system<pick_up>("PickUp").phase(OnValidate);
    const Entity kit = world.spawn(Transform{.position = {40, 0, 0}}, CollisionShape{}, Contacts{}, Medkit{});
    teleport(world, ship, {80, 0, 0});
    world.progress();
    if (!world.alive(kit)) return 1;

    world.get<Transform>(ship).position.x = 0;
    world.progress();
    return !world.alive(kit) && world.get<const Health>(ship).current == 95 ? 0 : 1;
}
