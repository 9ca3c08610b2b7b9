#include <orrery/ecs.hpp>

using namespace orrery;

struct Till {
    std::size_t coins = 0;
};

struct DockedAt {
    Entity station;
};

void charge_fees(Entity station, Till& till, Lookup<&DockedAt::station> ships) {
    till.coins += 5 * ships.count(station);
}

int main() {
    World world;
    world.system<charge_fees>("ChargeFees");
    const Entity busy = world.spawn(Till{}), idle = world.spawn(Till{});
    const Entity ship = world.spawn(DockedAt{busy});
    world.spawn(DockedAt{busy});
    world.progress();
    if (world.get<const Till>(busy).coins != 10 || world.get<const Till>(idle).coins != 0) return 1;

    world.despawn(busy);
    return world.get<const DockedAt>(ship).station == busy && !world.alive(busy) ? 0 : 1;
}
