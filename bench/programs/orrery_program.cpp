// What the `compile` workload compiles: the smallest program with a system.
#include <orrery/ecs.hpp>

namespace {

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};

} // namespace

int main() {
    orrery::World world;
    world.system("Move", [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
    const orrery::Entity entity = world.spawn(Position{1, 0, 0}, Velocity{2, 0, 0});
    world.progress();
    return world.get<Position>(entity).x == 3 ? 0 : 1;
}
