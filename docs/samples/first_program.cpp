#include <orrery/ecs.hpp>

using namespace orrery;

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};

void drift(Position& position, const Velocity& velocity, Dt dt) {
    position.x += velocity.x * dt;
    position.y += velocity.y * dt;
}

int main() {
    World world;
    world.system<drift>("Drift").multi_threaded();
    const Entity ship = world.spawn(Position{0, 0}, Velocity{8, 0});
    world.progress(0.25);
    return world.get<Position>(ship).x == 2 ? 0 : 1;
}
