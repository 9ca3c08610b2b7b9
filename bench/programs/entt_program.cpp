// The same program on EnTT, with the one header that it needs.
#include <entt/entity/registry.hpp>

namespace {

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};

} // namespace

int main() {
    entt::registry registry;
    const entt::entity entity = registry.create();
    registry.emplace<Position>(entity, Position{1, 0, 0});
    registry.emplace<Velocity>(entity, Velocity{2, 0, 0});
    registry.view<Position, const Velocity>().each(
        [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
    return registry.get<Position>(entity).x == 3 ? 0 : 1;
}
