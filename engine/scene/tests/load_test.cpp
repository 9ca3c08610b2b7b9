#include "game.hpp"

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

std::vector<std::string> problems_of(const std::string& entities) {
    return lines(Game().load(R"({"entities": [)" + entities + "]}").diagnostics);
}

} // namespace

TEST(Load, AChildHasItsWorldTransformBeforeTheFirstFrame) {
    Game game;
    const LoadResult loaded = game.load(R"({"version": 2, "name": "Harbour", "entities": [
        {"name": "Flag", "parent": "Boat", "components": {"transform": {"position": [0, 30]}, "timer": null}},
        {"name": "Boat", "components": {"transform": {"position": [40, 0]}, "velocity": {"x": 12, "y": null}}}, {}]})");
    ASSERT_THAT(lines(loaded.diagnostics), IsEmpty());
    ASSERT_EQ(loaded.entities.size(), 3U);
    EXPECT_EQ(game.world.parent(loaded.entities[0]), game.world.find("Boat"));
    EXPECT_EQ(game.world.get<WorldTransform>(loaded.entities[0]).position(), Vec3(40, 30, 0));
    EXPECT_EQ(game.world.get<Timer>(loaded.entities[0]).duration, 1);
    EXPECT_EQ(game.world.resource<SceneInfo>().name, "Harbour");
}

TEST(Load, EachCopyOfASceneKeepsItsReferencesToItself) {
    const std::string scene = R"({"entities": [
        {"name": "Dog", "parent": "Guard", "components": {"patrol": {"leader": "Guard",
            "route": [{"guard": ""}, {"guard": "Dog"}], "friends": {"best": {"index": 1}}}}},
        {"name": "Guard"}]})";
    Game game;
    for (const LoadResult& copy : {game.load(scene), game.load(scene)}) {
        ASSERT_THAT(lines(copy.diagnostics), IsEmpty());
        const Entity dog = copy.entities[0], guard = copy.entities[1];
        const Patrol& patrol = game.world.get<Patrol>(dog);
        EXPECT_EQ(game.world.parent(dog), guard);
        EXPECT_EQ(patrol.leader, guard);
        EXPECT_EQ(patrol.route[0].guard, Entity());
        EXPECT_EQ(patrol.route[1].guard, dog);
        EXPECT_EQ(patrol.friends.at("best"), guard);
    }
    EXPECT_FALSE(game.load(R"({"entities": [{"parent": "Guard"}]})"));
}

TEST(Load, ParentIndexSettlesARepeatedName) {
    Game game;
    const LoadResult loaded = game.load(
        R"({"entities": [{"name": "A"}, {"parent": "A", "parent_index": 2}, {"name": "A"}, {"parent_index": 2}]})");
    ASSERT_TRUE(loaded);
    const Children children = game.world.children(loaded.entities[2]);
    EXPECT_THAT(std::vector(children.begin(), children.end()), ElementsAre(loaded.entities[1], loaded.entities[3]));
}

TEST(Load, EveryProblemIsReportedWithItsPlaceInTheFilesOrder) {
    EXPECT_THAT(
        lines(Game()
                  .load(R"({"entities": [
{"parent": "Crat", "components": {"velocity": {"x": "fast", "gravty": 1}}, "name": "Lid"},
{"name": "Crate", "components": {"timer": {"duration": -1}, "velocty": {}}},
{"components": {"patrol": {"route": [{"guard": 3}]}}, "timer": {}}], "nmae": 1})")
                  .diagnostics),
        ElementsAre(
            R"(s:2:12: error: entity "Lid", parent: no entity in this scene is named "Crat" (did you mean "Crate"?))",
            R"(s:2:53: error: entity "Lid", velocity.x: expected a number, found the text "fast")",
            R"(s:2:61: warning: entity "Lid", velocity: unknown field "gravty" (did you mean "gravity"?); it is kept)",
            R"(s:3:56: error: entity "Crate", timer.duration: expected a number of at least 0, found -1)",
            R"(s:3:61: warning: entity "Crate": unknown component "velocty" (did you mean "velocity"?); it is kept)",
            R"(s:4:48: error: entities[2], patrol.route[0].guard: expected an entity's name or {"index": N}, found 3)",
            R"(s:4:55: warning: entities[2]: unknown key "timer" (a component goes inside "components"); it is kept)",
            R"(s:4:70: warning: unknown field "nmae" (did you mean "name"?); it is kept)"));
}

TEST(Load, EachFaultOfShapeHasOneClearError) {
    const std::pair<const char*, const char*> cases[] = {
        {R"(null)", "entities[0]: expected an object"},
        {R"({"name": 5})", "name: expected text"},
        {R"({"components": []})", "expected \"components\" to be an object"},
        {R"({"components": {"velocity": 5}})", "velocity: expected an object"},
        {R"({"components": {"tags": [1]}})", "tags[0]: expected text"},
        {R"({"components": {"lifetime": {"on_expire": "Explode"}}})", "expected \"Despawn\""},
        {R"({"components": {"transform": {"position": [1e39, 0]}}})", "transform.position[0]: expected a number in"},
        {R"({"components": {"timer": {}, "timer": {}}})", "given twice"},
        {R"({"parent": 0})", "parent: expected an entity's name"},
        {R"({"parent_index": 1})", "from 0 to 0, found 1"},
        {R"({"parent_index": -1})", "from 0 to 0, found -1"},
        {R"({"name": "A"}, {"name": "A"}, {"parent": "A"})",
         "several entities are named \"A\"; say which with parent_index"},
        {R"({"name": "A"}, {"name": "B"}, {"parent": "A", "parent_index": 1})",
         "that entity is \"B\", but parent is \"A\""},
        {R"({"name": "A", "parent": "A"})", R"(cycle: "A" -> "A")"},
        {R"({"parent": "Hen"}, {"name": "Hen", "parent": "Egg"}, {"name": "Egg", "parent": "Hen"})",
         R"(cycle: "Hen" -> "Egg" -> "Hen")"},
    };
    for (const auto& [entities, message] : cases) EXPECT_THAT(problems_of(entities), ElementsAre(HasSubstr(message)));
    for (const char* scene : {"[]", "null", R"({"entities": {}})", R"({"version": 0})", R"({"version": "2"})"})
        EXPECT_THAT(lines(Game().load(scene).diagnostics), ElementsAre(HasSubstr("expected"))) << scene;
}

TEST(Load, ANewerVersionIsTheOnlyComplaint) {
    EXPECT_THAT(lines(Game().load(R"({"entities": [5], "version": 99})").diagnostics),
                ElementsAre("s:1:30: error: the scene has version 99, and this engine reads up to 2"));
}

TEST(Load, AnUnknownKeyWarnsOnceHoweverManyHaveIt) {
    const std::string entity = R"({"note": 1, "components": {"banner": {}, "timer": {"colour": 1}}})";
    EXPECT_EQ(problems_of(entity + "," + entity + "," + entity).size(), 3U);
}

TEST(Load, AFailedLoadLeavesTheWorldExactlyAsItWas) {
    Game tried, untouched;
    for (Game* game : {&tried, &untouched}) game->world.despawn(game->world.spawn(Timer{}));
    const std::string good =
        R"({"name": "N", "entities": [{"name": "A", "components": {"tags": ["a long tag, on the heap"]}},)";
    EXPECT_FALSE(tried.load(good + R"({"parent": "Nobody"}]})"));
    EXPECT_FALSE(tried.load(good + R"({"components": {"banner": {}}}]})", {.strict = true}));
    EXPECT_EQ(dump(tried.app), dump(untouched.app));
    for (int i = 0; i < 3; ++i) EXPECT_EQ(tried.world.spawn(), untouched.world.spawn());
}

TEST(Load, AHierarchyMayBeAnyDepthInEitherOrder) {
    constexpr int count = 50'000;
    for (const int step : {-1, 1}) {
        std::string scene = R"({"entities": [)";
        for (int i = 0; i < count; ++i) {
            const bool root = i + step < 0 || i + step == count;
            scene += R"({"components": {"transform": {"position": [1, 0]}}, "parent_index": )";
            scene += (root ? "null" : std::to_string(i + step)) + "},";
        }
        Game game;
        const LoadResult loaded = game.load(scene + "]}");
        ASSERT_TRUE(loaded);
        EXPECT_EQ(game.world.get<WorldTransform>(loaded.entities[step < 0 ? count - 1 : 0]).position().x, count);
    }
}

TEST(Load, AComponentDefinedAtRunTimeLoadsLikeAnyOther) {
    reflect::TypeBuilder builder("Fuel");
    builder.field("litres", reflect::type_of<float>(), 40);
    builder.field("owner", reflect::type_of<Entity>());
    Game game;
    game.app.define_component(builder.build());
    ASSERT_TRUE(game.load(R"({"entities": [{"name": "Car", "components": {"Fuel": {"owner": "Car"}}}]})"));
    EXPECT_THAT(dump(game.app), HasSubstr(R"("Fuel": {"litres": 40.0, "owner": "Car"})"));
}
