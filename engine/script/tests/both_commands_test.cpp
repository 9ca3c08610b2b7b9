#include "both.hpp"

#include <orrery/components/transform.hpp>
#include <orrery/ecs/tracked.hpp>
#include <orrery/reflect/object.hpp>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Plate {
    static constexpr bool immutable = true;
    int number = 1;
};
struct Parked {};
struct Cargo {
    std::vector<int> crates{1, 2};
    std::map<std::string, Vec2> stops;
    std::optional<Vec2> home;
    reflect::Value papers = reflect::Value::object();
};

TEST_P(Both, PathsReachIntoAnyComponent) {
    app.component<Cargo>("cargo");
    start(callback("init(e)", R"(
        Entity.set(e, 'transform', 'position.y', 3); Test.note(Transform.get_position(e));
        Entity.set(e, 'cargo', 'crates[1]', 7); Test.note(Entity.get(e, 'cargo', 'crates.1'));
        Test.note(Entity.get(e, 'cargo', 'home.x'), Entity.get(e, 'cargo', 'stops.port'));
        Entity.set(e, 'cargo', 'home.x', 4); Entity.set(e, 'cargo', 'stops.port.y', 5); Entity.set(e, 'cargo', 'papers.a', 'b');
        Test.note(Entity.get(e, 'cargo', 'home.x'), Entity.get(e, 'cargo', 'stops.port.y'), Entity.get(e, 'cargo').papers);
        Entity.set(e, 'transform', 'rotation_degrees.z', 90); Test.note(Transform.get_rotation(e) > 1.57);
        Entity.set(e, 'Fuel', 'owner', e); Test.note(Entity.get(e, 'Fuel', 'owner') == e);)"),
          R"("cargo": {})");
    EXPECT_THAT(play(),
                ElementsAre(in_lua() ? "0 3 0" : "[0, 3, 0]", "7", "null null", R"(4 5 {"a": "b"})", "true", "true"));
    EXPECT_THAT(log, IsEmpty());
}

TEST_P(Both, EveryComponentCanBeAddedReadAndWrittenBack) {
    start(
        {R"(function on_try(e, key) Entity.set(e, key, Entity.get(e, key)) Test.note(key) end function init() Event.on('try') end)",
         R"(function on_try(e, key) { Entity.set(e, key, Entity.get(e, key)); Test.note(key); } function init() { Event.on('try'); })"});
    play();
    const Entity car = world.find("Car");
    for (const ComponentEntry& entry : app.catalog().components()) {
        if (entry.visibility != Visibility::Public || entry.type->derived || entry.key == "health" ||
            entry.key == "script")
            continue;
        world.set_by_id(car, {entry.id, reflect::Object(*entry.type).data()});
        world.publish(ScriptEvent{"try", {}, entry.key});
        world.run(world.find_system("ScriptCallbacks"));
        world.remove_by_id(car, entry.id);
        ASSERT_THAT(log, IsEmpty()) << entry.key;
        ASSERT_THAT(play(0), ElementsAre(entry.key));
    }
}

TEST_P(Both, AWriteCountsAsAChangeAndAReadDoesNot) {
    const std::string reader =
        write(callback("update(e)", "Transform.get_position(e); Entity.get(e, 'transform');"), "b");
    const std::string setter = write(callback("update(e)", "Entity.set(e, 'transform', 'scale.x', 2);"), "c");
    start(callback("update(e)", "Transform.set_position(e, 1, 2);"), "",
          {entity("Van", reader), entity("Bus", setter)});
    TrackedSet<const Transform> moved(world);
    moved.apply();
    world.run(world.find_system("Scripts"));
    moved.apply();
    EXPECT_THAT(moved.changed().entities(), ElementsAre(world.find("Car"), world.find("Bus")));
}

TEST_P(Both, StructuralChangesWaitForTheSyncPoint) {
    app.component<Parked>("parked");
    const std::string watcher =
        write(callback("update(e)", "Test.note(Entity.query('Fuel'), Entity.has(1, 'parked'));"), "b");
    start(callback("init(e)", "Entity.add(e, 'parked'); Entity.remove(e, 'Fuel'); Entity.destroy(3);"
                              "Test.note(Entity.exists(Entity.spawn()), Entity.exists(3));"),
          "", {entity("Van", watcher), entity("Cone", "")});
    EXPECT_THAT(play(2), ElementsAre("false true", "[1, 2, 3] false", "[2] true"));
}

TEST_P(Both, WhatIsSaidOfANewEntityOrComponentWaitsForIt) {
    const std::string rest =
        "Transform.set_position(b, 1, 2); Entity.add(b, 'velocity'); Entity.set(b, 'velocity', 'x', 60);"
        "Entity.set(e, 'Fuel', 'owner', b);";
    start(
        {"function init(e) local b = Entity.spawn({name = 'B', parent = e, transform = {}, tags = {}}) " + rest +
             " end",
         "function init(e) { const b = Entity.spawn({name: 'B', parent: e, transform: {}, tags: []}); " + rest + " }"});
    play();
    ASSERT_THAT(log, IsEmpty());
    EXPECT_EQ(world.parent(world.find("B")), world.find("Car"));
    EXPECT_EQ(world.get<const Transform>(world.find("B")).position, Vec3(2, 2, 0));
}

TEST_P(Both, AnImmutableComponentIsReplacedWhole) {
    app.component<Plate>("plate");
    start({"function init(e) Entity.set(e, 'plate', {number = 5}) end",
           "function init(e) { Entity.set(e, 'plate', {number: 5}); }"},
          R"("plate": {})");
    play();
    EXPECT_EQ(world.get<const Plate>(world.find("Car")).number, 5);
}

TEST_P(Both, AKeptHandleOfADespawnedEntityIsAnErrorEvenWhenItsSlotIsTaken) {
    start({"function init() cone = Entity.find_by_name('Cone') Entity.destroy(cone) end\n"
           "function update() Transform.set_position(cone, 1, 1) end",
           "let cone; function init() { cone = Entity.find_by_name('Cone'); Entity.destroy(cone); }\n"
           "function update() { Transform.set_position(cone, 1, 1); }"},
          "", {entity("Cone", "")});
    play();
    const Entity heir = world.spawn(Transform{});
    play(3);
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file() + ":2:"), HasSubstr("despawned"), HasSubstr("Car"))));
    EXPECT_EQ(world.get<const Transform>(heir).position, Vec3(0));
}

TEST_P(Both, AWrongCallSaysWhatIsWrongAndChangesNothing) {
    app.component<Plate>("plate");
    start({}, "");
    const std::pair<const char*, const char*> cases[] = {
        {"Entity.get(e, 'Fule', 'litres');", R"(unknown component "Fule" (did you mean "Fuel"?))"},
        {"Entity.get(e, 'transform', 'positon.x');", R"(transform has no field "positon" (did you mean "position"?))"},
        {"Entity.get(e, 'transform', 'position.w');", R"(transform.position has no item "w")"},
        {"Entity.get(e, 'transform', 'position.');", R"(transform.position has no item "")"},
        {"Entity.get(e, 'script', 'started');", R"(has no field "started")"},
        {"Entity.get(e, 'velocity', 'x');", R"(has no component "velocity")"},
        {"Entity.set(e, 'transform', 'position.x', 0 / 0);", "transform.position.x: expected a finite number"},
        {"Entity.set(e, 'transform', 'position.x', 1e39);", "transform.position.x: expected"},
        {"Entity.set(e, 'transform', 'position.x', 'far');", "found the text \"far\""},
        {"Entity.set(e, 'transform', 'position.x');", "found nothing"},
        {"Entity.set(e, 'health', 'current', 1);", "use Health.damage"},
        {"Entity.set(e, 'plate', 'number', 2);", "immutable"},
        {"Entity.add(e, 'world_transform');", "by itself"},
        {"Entity.set_parent(e, e);", "its own ancestor"},
        {"Entity.spawn_prefab('none.prefab');", "none.prefab"},
        {"Entity.get_name(Entity.spawn());", "until the sync point"},
        {"Transform.set_position(Entity.spawn(), 1, 2);", "transform"},
        {"Transform.set_position(e, 1, 1 / 0);", "Transform.set_position: y: expected a finite number"},
        {"Transform.set_position('Car', 1, 1);", "entity: expected an entity"},
        {"Event.on('a b');", "letters, digits"},
    };
    for (int number = 0; const auto& [code, message] : cases) {
        const std::string name = write(callback("init(e)", code), "case" + std::to_string(++number));
        const Entity entity = world.spawn(Transform{}, Plate{}, Script{name});
        play(2);
        EXPECT_THAT(std::exchange(log, {}), ElementsAre(AllOf(HasSubstr(message), HasSubstr(name + ":1:")))) << code;
        EXPECT_EQ(world.get<const Transform>(entity).position, Vec3(0)) << code;
    }
}

} // namespace
} // namespace orrery
