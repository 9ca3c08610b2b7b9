#include <orrery/ecs.hpp>

#include <thread>

using namespace orrery;

struct Fuse {
    float seconds = 0;
};
struct Exploded {
    Entity bomb;
};
struct Score {
    int points = 0;
};

void burn(Entity entity, Fuse& fuse, Dt dt, Publish<Exploded> exploded, Commands<> commands) {
    fuse.seconds -= dt;
    if (fuse.seconds > 0) return;
    exploded({entity});
    commands.despawn(entity);
}

void count(Events<Exploded> explosions, Res<Score> score) {
    score->points += static_cast<int>(explosions.size());
}

int main() {
    World world;
    world.set_resource(Score{});
    world.system<burn>("Burn").multi_threaded();
    world.system<count>("Count");

    int heard = 0;
    const Subscription subscription = world.subscribe<Exploded>([&](const Exploded&) { ++heard; });

    std::thread network([inbox = world.inbox()] { inbox.post([](World& game) { game.spawn(Fuse{}); }); });
    network.join();

    world.progress();
    return heard == 1 && world.resource<Score>().points == 1 ? 0 : 1;
}
