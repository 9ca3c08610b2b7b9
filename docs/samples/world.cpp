#include <orrery/ecs.hpp>

using namespace orrery;

struct Health {
    float current = 100, max = 100;
};
struct Shield {
    float strength = 0;
};
struct Enemy {};
struct Score {
    int points = 0;
};

struct Stunned {
    static constexpr Storage storage = Storage::Sparse;
    float seconds = 1;
};

struct Opacity {
    float value = 1;
};
struct ShownOpacity {
    float value = 1;
};

void fade(Cascade<Opacity, ShownOpacity> tree) {
    tree.update([](const ShownOpacity& above, const Opacity& own) { return ShownOpacity{above.value * own.value}; });
}

bool fades() {
    World world;
    world.system<fade>("Fade");
    const Entity label = world.spawn(Opacity{0.5}, Parent{world.spawn(Opacity{0.5})});
    world.progress();
    return world.get<ShownOpacity>(label).value == 0.25;
}

int main() {
    if (!fades()) return 1;
    World world;

    const Entity boss = world.spawn(Name{"Boss"}, Health{500, 500}, Enemy{});
    const Entity turret = world.spawn(Health{}, Parent{boss});
    world.spawn_batch(1000, Health{10, 10}, Enemy{});

    world.add(boss, Shield{50});
    world.get<Health>(boss).current -= 20;
    world.set_resource(Score{});

    const auto enemies = world.query<Entity, Health, const Shield*, With<Enemy>, Without<Stunned>>();
    for (auto [entity, health, shield] : enemies) {
        health.current -= shield ? 0 : 10;
        if (health.current <= 0) world.despawn(entity); // waits for the end of the loop
    }

    world.add_all(world.query<With<Enemy>>(), Stunned{2});

    return world.size() == 2 && world.has<Stunned>(world.find("Boss")) && world.parent(turret) == boss ? 0 : 1;
}
