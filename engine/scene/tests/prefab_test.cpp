#include "game.hpp"
#include "scratch.hpp"

using namespace orrery;
using reflect::Value;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

std::string instance(const std::string& id, const std::string& overrides = "{}") {
    return R"({"components": {"prefab_instance": {"prefab_id": ")" + id + R"(", "overrides": )" + overrides + "}}}";
}

struct Prefabs : testing::Test, Game {
    Prefabs() {
        files.write("wheel.prefab", R"({"name": "Wheel", "components": {"timer": {"duration": 2, "tag": "spin"}},
            "children": [{"name": "Hub", "components": {"patrol": {"leader": "Wheel"}}}]})");
        files.write("cart.prefab", R"({"name": "Cart", "components": {
            "transform": {"position": [1, 2], "scale": [3, 3]}, "velocity": {"x": 4},
            "patrol": {"leader": "Left", "route": [{"at": [1, 1]}, {"guard": "Cart"}]}},
          "children": [
            {"name": "Left", "components": {"prefab_instance": {"prefab_id": "wheel", "overrides": {"timer.tag": "left"}}}},
            {"name": "Mast 1.5", "children": [{"components": {"transform": {"position": [0, 10]}}}]}]})");
        set_prefab_folder(world, files.path);
    }

    std::filesystem::path scene(const std::string& entities, const std::string& name = "main.scene") const {
        return files.write(name, R"({"entities": [)" + entities + "]}");
    }
    std::vector<std::string> problems(const std::string& entities) {
        const std::string before = dump(app);
        const LoadResult loaded = load_scene(app, scene(entities));
        EXPECT_TRUE(loaded || dump(app) == before);
        EXPECT_EQ(lines(check_scene(app, files.path / "main.scene")), lines(loaded.diagnostics));
        return lines(loaded.diagnostics);
    }
    Entity child(Entity parent, int place) const { return *std::next(world.children(parent).begin(), place); }

    Scratch files;
};

} // namespace

TEST_F(Prefabs, AnInstanceIsThePrefabThenItsOwnComponentsThenItsOverrides) {
    ASSERT_THAT(problems(R"({"name": "Mine", "components": {"transform": {"position": [7, 8]}, "velocity": {"y": 1},
        "prefab_instance": {"prefab_id": "cart.prefab", "overrides": {"velocity.y": 5}}}})"),
                IsEmpty());
    const Entity cart = world.find("Mine");
    EXPECT_EQ(world.size(), 5U);
    EXPECT_EQ(world.get<Transform>(cart).position, Vec3(7, 8, 0));
    EXPECT_EQ(world.get<Transform>(cart).scale, Vec3(3, 3, 1));
    EXPECT_EQ(world.get<Velocity>(cart).x, 4);
    EXPECT_EQ(world.get<Velocity>(cart).y, 5);
    EXPECT_EQ(world.get<Timer>(child(cart, 0)).tag, "left");
    EXPECT_EQ(world.get<Timer>(child(cart, 0)).duration, 2);
    EXPECT_EQ(world.get<WorldTransform>(child(child(cart, 1), 0)).position(), Vec3(7, 38, 0));
}

TEST_F(Prefabs, AnOverrideReachesChildrenItemsAxesAndTheScenesEntities) {
    ASSERT_THAT(problems(R"({"name": "Boss"},)" + instance("cart", R"({"transform.position.y": 9,
        "transform.rotation_degrees.2": 90, "patrol.route.0.at": [5, 6], "patrol.friends.best": "Boss",
        "Left.Hub.lifetime.remaining": 3, "Mast 1.5.children.0.name": "Flag", "components.tags": ["x"]})")),
                IsEmpty());
    const Entity cart = world.find("Cart");
    EXPECT_EQ(world.get<Transform>(cart).position, Vec3(1, 9, 0));
    EXPECT_NEAR(rotation_to_degrees(world.get<Transform>(cart).rotation).z, 90, 1e-3);
    EXPECT_EQ(world.get<Patrol>(cart).route[0].at, Vec2(5, 6));
    EXPECT_EQ(world.get<Patrol>(cart).route[1].guard, cart);
    EXPECT_EQ(world.get<Patrol>(cart).friends.at("best"), world.find("Boss"));
    EXPECT_EQ(world.get<Lifetime>(world.find("Hub")).remaining, 3);
    EXPECT_EQ(world.parent(world.find("Flag")), world.find("Mast 1.5"));
    EXPECT_TRUE(world.get<Tags>(cart).contains("x"));
}

TEST_F(Prefabs, AChildThatAnOverrideRenamesGoesByItsNewNameInTheNext) {
    const std::string renamed = R"({"Left.name": "Port", )";
    EXPECT_THAT(problems(instance("cart", renamed + R"("Left.timer.duration": 7})")),
                ElementsAre(HasSubstr("there is no component or child")));
    ASSERT_THAT(problems(instance("cart", renamed + R"("Port.timer.duration": 7})")), IsEmpty());
    EXPECT_EQ(world.get<Timer>(world.find("Port")).duration, 7);
}

TEST_F(Prefabs, ReferencesStayInsideEachCopy) {
    const LoadResult loaded =
        load_scene(app, scene(instance("cart") + "," + instance("cart") + R"(, {"name": "Left"})"));
    ASSERT_THAT(lines(loaded.diagnostics), IsEmpty());
    for (const Entity cart : {loaded.entities[0], loaded.entities[1], spawn_prefab(world, "cart").entity}) {
        EXPECT_EQ(world.get<Patrol>(cart).leader, child(cart, 0));
        EXPECT_EQ(world.get<Patrol>(child(child(cart, 0), 0)).leader, child(cart, 0));
    }
    files.write("nosy.prefab", R"({"components": {"patrol": {"leader": "Boss"}}})");
    EXPECT_THAT(
        problems(R"({"name": "Boss"},)" + instance("nosy")),
        ElementsAre(HasSubstr(R"(nosy.prefab:1:38: error: the root, patrol.leader: no entity in this prefab)")));
}

TEST_F(Prefabs, APrefabMayBeAVariantOfAnother) {
    files.write("fast.prefab", instance("cart", R"({"velocity.x": 40})"));
    const Entity fast = spawn_prefab(world, "fast", Value::Members{{"Left.timer.duration", 9}}).entity;
    EXPECT_EQ(world.name(fast), "Cart");
    EXPECT_EQ(world.get<Velocity>(fast).x, 40);
    EXPECT_EQ(world.get<Timer>(child(fast, 0)).duration, 9);
    EXPECT_EQ(world.get<PrefabInstance>(fast).prefab_id, "fast");
}

TEST_F(Prefabs, PathsStartAtTheProjectOrItsAssets) {
    files.write("game/project.json", "{}");
    files.write("game/a/one.prefab", R"({"name": "One"})");
    files.write("game/assets/b/two.prefab", R"({"name": "Two"})");
    files.write("game/assets/prefabs/Three.prefab", R"({"name": "Three"})");
    files.write("game/levels/near.prefab", R"({"name": "Near"})");
    const LoadResult loaded =
        load_game(app, scene(instance("a/one.prefab") + "," + instance(R"(b\\two.prefab)") + "," + instance("Three") +
                                 "," + instance((files.path / "wheel.prefab").string()) + "," + instance("near.prefab"),
                             "game/levels/1.scene"));
    EXPECT_THAT(lines(loaded.diagnostics),
                ElementsAre(HasSubstr(R"(no prefab "near.prefab" in the project's folder)")));
    for (const char* name : {"One", "Two", "Three", "Wheel"}) EXPECT_TRUE(world.find(name)) << name;
    EXPECT_THAT(loaded.files, testing::Contains(files.path / "wheel.prefab"));
    EXPECT_TRUE(spawn_prefab(world, "b/two"));
}

TEST_F(Prefabs, AMissingFileWarnsOnceAndItsInstanceSurvivesASave) {
    const std::string lost = instance("late.prefab", R"({"velocity.x": 2})");
    EXPECT_THAT(
        problems(lost + "," + lost),
        ElementsAre(HasSubstr("main.scene:1:64: warning: entities[0], prefab_instance.prefab_id: there is no prefab")));
    const PrefabResult missing = spawn_prefab(world, "late.prefab");
    EXPECT_FALSE(missing);
    EXPECT_THAT(lines(missing.diagnostics), ElementsAre(HasSubstr("warning: there is no prefab")));

    files.write("late.prefab", R"({"name": "Late"})");
    Game later;
    ASSERT_TRUE(load_scene(later.app, files.write("saved.scene", save_scene(app).text)));
    EXPECT_EQ(later.world.get<Velocity>(later.world.find("Late")).x, 2);
}

TEST_F(Prefabs, OneThatContainsItselfIsAnErrorThatNamesTheCircle) {
    files.write("hen.prefab", R"({"children": [)" + instance("egg") + "]}");
    files.write("egg.prefab", instance("./hen.prefab"));
    EXPECT_THAT(problems(instance("hen")),
                ElementsAre(AllOf(HasSubstr("egg.prefab:1:50: error"),
                                  HasSubstr(R"(contains itself: "hen.prefab" -> "egg.prefab" -> "hen.prefab")"))));
    EXPECT_FALSE(spawn_prefab(world, "egg"));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Prefabs, OneThatExpandsWithoutBoundIsRefused) {
    const auto chain = [&](const std::string& stem, int length, int copies, const std::string& last) {
        for (int i = 0; i < length; ++i) {
            std::string children;
            for (int copy = 0; copy < copies; ++copy) children += instance(stem + std::to_string(i + 1)) + ",";
            files.write(stem + std::to_string(i) + ".prefab", R"({"children": [)" + children + "]}");
        }
        files.write(stem + std::to_string(length) + ".prefab", last);
        return problems(instance(stem + "0"));
    };
    EXPECT_THAT(chain("wide", 12, 10, R"({"name": "Leaf"})"), ElementsAre(HasSubstr("limit of 100000 entities")));
    EXPECT_THAT(chain("heavy", 4, 10, R"({"name": ")" + std::string(100'000, 'x') + "\"}"),
                ElementsAre(HasSubstr("64 MiB")));
    EXPECT_THAT(chain("deep", 100, 1, "{}"), ElementsAre(HasSubstr("nested deeper than the limit of 32")));
}

TEST_F(Prefabs, ABadOverrideIsAnErrorAtItsPlace) {
    files.write("twins.prefab", R"({"children": [{"name": "T"}, {"name": "T"}]})");
    EXPECT_THAT(problems(instance("twins", R"({"T.timer.tag": ""})")), ElementsAre(HasSubstr("several children")));
    const std::pair<const char*, const char*> cases[] = {
        {R"({"velocity.x": "fast"})", R"(override "velocity.x": expected a number)"},
        {R"({"velocity.gravty": 1})", R"(no field "gravty" (did you mean "gravity"?))"},
        {R"({"Lefy.timer.tag": ""})", R"(no component or child "Lefy" (did you mean "Left"?))"},
        {R"({"Left.timer.duration": -1})", "at least 0"},
        {R"({"transform.scale": 2})", R"(override "transform.scale": expected a list)"},
        {R"({"patrol.route.2.at": [0, 0]})", "a list of 2"},
        {R"({"velocity.x.y": 1})", "given whole"},
        {R"({"patrol.leader": "Nobody"})", "no entity in this scene"},
        {R"({"Left": 1})", "ends at an entity"},
        {R"({"velocity.": 1})", "a dotted path"},
        {R"({"Left.prefab_instance.prefab_id": "x"})", "cannot be overridden"},
        {R"([])", "overrides to be an object"},
    };
    for (const auto& [overrides, message] : cases) {
        EXPECT_THAT(problems(instance("cart", overrides)),
                    ElementsAre(AllOf(HasSubstr("main.scene:1:"), HasSubstr("error"), HasSubstr(message))));
        EXPECT_TRUE(has_errors(spawn_prefab(world, "cart", parse(overrides)).diagnostics)) << overrides;
    }
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Prefabs, BadContentIsReportedOnceInItsOwnFile) {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"children": [{"name": "A", "components": {"velocity": {"x": []}}}]})",
         R"(1:62: error: entity "A", velocity.x)"},
        {R"({"children": {}})", "to be a list"},
        {R"({"children": [3]})", "expected an object"},
        {R"({"name": "A", "parent": "B"})", "a prefab has no \"parent\""},
        {R"({"entities": []})", "this is a scene"},
        {R"({"version": 3})", "version 3"},
        {R"([])", "expected a prefab"},
        {R"({"name": )", "error"},
    };
    for (const auto& [content, message] : cases) {
        files.write("bad.prefab", content);
        EXPECT_THAT(problems(instance("bad") + "," + instance("bad.prefab")),
                    ElementsAre(AllOf(HasSubstr("bad.prefab:1:"), HasSubstr(message))));
    }
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Prefabs, CheckingAProjectSeesEachPrefabOnceUsedOrNot) {
    files.write("project.json", "{}");
    files.write("used.prefab", R"({"name": 1})");
    files.write("unused.prefab", R"({"name": 2})");
    scene(instance("used"));
    scene(instance("used"), "other.scene");
    EXPECT_THAT(lines(check_game(app, files.path)),
                ElementsAre(HasSubstr("/used.prefab"), HasSubstr("/unused.prefab")));
}

TEST_F(Prefabs, SavingAndLoadingNeitherRepeatsNorLosesAnything) {
    files.write("odd.prefab", R"({"note": 1, "components": {"glow": {"size": 1, "hue": [0, 0]}, "timer": {"colour": 1},
        "patrol": {"route": [{"wait": 1}]}}, "children": [)" +
                                  instance("cart") + "]}");
    ASSERT_TRUE(load_scene(app, scene(R"({"name": "Odd", "components": {"glow": {"size": 2}, "patrol": {"route": [{}]},
        "prefab_instance": {"prefab_id": "odd", "overrides": {"glow.hue.1": 5, "timer.colour": 7}}}}, {"parent": "Odd"})")));
    const Value odd = parse(save_scene(app).text)["entities"].items()[0];
    EXPECT_EQ(odd["note"], 1);
    EXPECT_EQ(to_json(odd["components"]["glow"], 0), R"({"size": 2, "hue": [0, 5]})");
    EXPECT_EQ(odd["components"]["timer"]["colour"], 7);
    EXPECT_FALSE(odd["components"]["patrol"]["route"].items()[0].find("wait"));

    Game again;
    ASSERT_TRUE(load_scene(again.app, files.write("saved.scene", save_scene(app).text)));
    EXPECT_EQ(dump(again.app), dump(app));

    world.despawn(world.find("Left"));
    Game edited;
    ASSERT_TRUE(load_scene(edited.app, files.write("saved.scene", save_scene(app).text)));
    EXPECT_EQ(edited.world.size(), 5U);
}

TEST_F(Prefabs, ASystemSpawnsFromAFileThatIsReadOnce) {
    ASSERT_THAT(problems(instance("cart")), IsEmpty());
    std::filesystem::remove(files.path / "cart.prefab");
    app.system("Factory", [](Commands<> commands) {
        commands.call([](World& all) { EXPECT_TRUE(spawn_prefab(all, "cart", Value::Members{{"velocity.x", 0}})); });
    });
    run_headless(app, {.frames = 3});
    EXPECT_EQ(world.size(), 20U);
    for (const Velocity& velocity : world.query<const Velocity>())
        EXPECT_TRUE(spawn_prefab(world, "wheel", Value::Members{{"timer.duration", velocity.x}}));
    EXPECT_EQ(world.size(), 28U);
}
