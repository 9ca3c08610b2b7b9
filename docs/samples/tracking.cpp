#include <orrery/ecs.hpp>

#include <cstdio>

using namespace orrery;

struct Team {
    int id = 0;
};
struct Health {
    float current = 100;
};
struct HealthBar {
    float width = 0;
};

void announce(Tracked<const Name, const Team> players) {
    for (auto [entity, name, team] : players.added()) std::printf("%s joins team %d\n", name.text.c_str(), team.id);
    for (auto [entity, name, team] : players.removed()) std::printf("%s leaves\n", name.text.c_str());
}

void resize_bar(HealthBar& bar, const Health& health, Changed<Health>) {
    bar.width = health.current / 2;
}

int main() {
    World world;
    world.system<announce>("Announce").filter(equals<&Team::id>(1));
    world.system<resize_bar>("ResizeBar");
    const Entity ada = world.spawn(Name{"Ada"}, Team{1}, Health{20}, HealthBar{});
    world.progress();

    const Filter hurt = where<Health>([](const Health& health) { return health.current < 30; });
    TrackedSet<const Team, const Health> patients(world, equals<&Team::id>(1) && hurt);
    patients.apply();

    const Lookup<&Team::id> teams(world);
    const std::vector<Entity> reds = teams.all(1);

    return patients.contains(ada) && reds == std::vector{ada} && world.get<HealthBar>(ada).width == 10 ? 0 : 1;
}
