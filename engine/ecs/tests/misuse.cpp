// Each case must fail to compile, with the message beside it.
#include <orrery/ecs.hpp>

#include <mutex>

using namespace orrery;

struct Position {
    float x;
};
struct Burning {
    static constexpr Storage storage = Storage::Sparse;
    float heat;
};

void drift(Position& position) {
    position.x += 1;
}

void misuse(World& world) {
    world.system<drift>("Right");
#ifdef MISUSE_COMPONENT_TWICE // is taken twice
    world.system("Wrong", [](Position&, const Position&) {});
#endif
#ifdef MISUSE_COMPONENT_TWICE_IN_A_QUERY // is taken twice
    world.query<Position, const Position*>();
#endif
#ifdef MISUSE_COMPONENT_TWICE_IN_A_SPAWN // listed twice
    world.spawn(Position{}, Position{});
#endif
#ifdef MISUSE_COMPONENT_BY_VALUE // Take a component as T& or const T&
    world.system("Wrong", [](Position) {});
#endif
#ifdef MISUSE_WRITE_THROUGH_CONST // only reads this component
    world.system("Wrong", [](Entity entity, SubWorld<const Position> others) { others.get<Position>(entity).x = 1; });
#endif
#ifdef MISUSE_WRITE_TO_IMMUTABLE // is immutable
    world.system("Wrong", [](Parent&) {});
#endif
#ifdef MISUSE_ROW_AND_SPAN // not both
    world.system("Wrong", [](Entity, std::span<Position>) {});
#endif
#ifdef MISUSE_SPAN_OF_SPARSE // has no span
    world.system("Wrong", [](std::span<Burning>) {});
#endif
#ifdef MISUSE_WORLD_AND_ROWS // whole-world system takes World&
    world.system("Wrong", [](World&, Position&) {});
#endif
#ifdef MISUSE_AUTO_PARAMETER // give them types
    world.system("Wrong", [](auto&) {});
#endif
#ifdef MISUSE_FUNCTION_POINTER_PER_ENTITY // Write system<function>
    world.system("Wrong", drift);
#endif
#ifdef MISUSE_WRITE_THROUGH_A_TRACKED_SET // A tracked set lists const T
    world.system("Wrong", [](Tracked<Position>) {});
#endif
#ifdef MISUSE_CHANGED_OUTSIDE_A_SYSTEM // use a TrackedSet
    world.query<Changed<Position>>();
#endif
#ifdef MISUSE_IMMOVABLE_COMPONENT // must be movable
    world.component<std::mutex>();
#endif
}
