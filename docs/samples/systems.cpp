#include <orrery/ecs.hpp>

using namespace orrery;

struct Health {
    float current = 100, max = 100;
};
struct Burning {
    float heat = 10;
};
struct Torch {
    Entity target;
};
struct Score {
    int points = 0;
};

struct Gold {
    static constexpr std::string_view owner = "Bank";
    int coins = 0;
};

void ignite(const Torch& torch, SubWorld<const Health> others, Commands<Adds<Burning>> commands) {
    if (others.has<Health>(torch.target)) commands.add(torch.target, Burning{});
}

void burn(Health& health, const Burning& burning, Dt dt) {
    health.current -= burning.heat * dt;
}

void heal(std::span<Health> healths, Without<Burning>) {
    for (Health& health : healths) health.current = health.max;
}

void reap(Query<Entity, const Health> all, Res<Score> score, Commands<> commands) {
    for (auto [entity, health] : all) {
        if (health.current > 0) continue;
        commands.despawn(entity);
        score->points += 1;
    }
}

void set_up(World& world) {
    world.spawn(Torch{world.spawn(Health{5, 5})});
}

void fire(World& world) {
    world.set_resource(Score{});
    world.system<set_up>("SetUp").phase(OnStart);
    world.system<ignite>("Ignite");
    world.system<burn>("Burn").multi_threaded();
    world.system<heal>("Heal").interval(5).run_if([](Res<const Score> score) { return score->points > 0; });
    world.system<reap>("Reap").phase(world.phase("Aftermath", OnUpdate));
}

int main() {
    World world;
    world.import(fire);
    world.progress(0.25);

    Schedule schedule;
    schedule.system<burn>("Burn");
    schedule.system<reap>("Reap");
    schedule.flush();
    schedule.system<ignite>("Ignite");
    schedule.execute(world, 0.25);

    world.system("Bank", [](Gold& gold) { ++gold.coins; });
    world.system("Thief", [](Gold& gold) { gold.coins = 0; });
    try {
        world.build();
        return 1;
    } catch (const Error&) {
        world.despawn(world.find_system("Thief"));
    }

    return world.resource<Score>().points == 1 && world.size() == 1 ? 0 : 1;
}
