#include "game.hpp"
#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/gameplay/avatar.hpp>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct Avatars : testing::Test, Game {
    Avatars() {
        files.write("scout.prefab", R"({"name": "Scout", "children": [{"name": "Gun"}]})");
        files.write("tank.prefab", R"({"name": "Tank", "components": {"transform": {"scale": [2, 2]}}})");
        app.import(avatar_system);
        set_prefab_folder(world, files.path);
    }

    Entity join(const char* ship) {
        const Entity player = world.spawn(Avatar{"Ann", ship}, Transform{.position = {1, 2, 0}});
        world.progress();
        return player;
    }
    Entity ship_of(Entity player) { return world.get<const Piloting>(player).ship; }
    /// The number of entities in a game that goes on from a save of this one.
    std::size_t size_after_reloading() {
        Game again;
        again.app.import(avatar_system);
        EXPECT_TRUE(load_scene(again.app, files.write("saved.scene", save_scene(app).text)));
        run_headless(again.app, {.frames = 2});
        return again.world.size();
    }

    Scratch files;
};

} // namespace

TEST_F(Avatars, JoiningSpawnsTheShipAndAChangeSwapsItInPlace) {
    const Entity ann = join("scout.prefab"), scout = ship_of(ann);
    EXPECT_EQ(world.name(scout), "Scout");
    EXPECT_EQ(world.get<PilotedBy>(scout).avatar, ann);
    EXPECT_EQ(world.get<Transform>(scout).position, Vec3(1, 2, 0));

    world.get<Transform>(scout).position.x = 9;
    world.get<Avatar>(ann).player = "Anne";
    world.progress();
    EXPECT_EQ(ship_of(ann), scout);

    world.set(ann, Avatar{"Anne", "tank"});
    run_headless(app, {.frames = 3});
    EXPECT_EQ(world.size(), 2U);
    EXPECT_EQ(world.get<Transform>(ship_of(ann)).position, Vec3(9, 2, 0));
    EXPECT_EQ(world.get<Transform>(ship_of(ann)).scale, Vec3(2, 2, 1));
}

TEST_F(Avatars, AChildsShipStartsWhereTheChildIsInTheWorld) {
    const Entity base = world.spawn(Transform{.position = {100, 50, 0}, .scale = {2, 2, 2}});
    const Entity ann = world.spawn(Avatar{"Ann", "scout"}, Transform{.position = {1, 0, 0}}, Parent{base});
    world.progress();
    EXPECT_EQ(world.get<Transform>(ship_of(ann)).position, Vec3(102, 50, 0));
}

TEST_F(Avatars, LeavingByRemovalOrDespawnTakesTheShipAtAnyAge) {
    for (const std::uint64_t frames : {0, 3}) {
        const Entity removed = join("scout"), despawned = join("scout");
        run_headless(app, {.frames = frames});
        world.remove<Avatar>(removed);
        world.despawn(despawned);
        world.progress();
        EXPECT_THAT(world.entities(), ElementsAre(removed));
        EXPECT_FALSE(world.has<Piloting>(removed));
        world.despawn(removed);
    }
}

TEST_F(Avatars, ADestroyedShipStaysGoneUntilAnotherIsChosen) {
    const Entity ann = join("scout");
    world.despawn(ship_of(ann));
    world.get<Avatar>(ann).player = "Anne";
    run_headless(app, {.frames = 3});
    EXPECT_EQ(world.size(), 1U);
    EXPECT_EQ(size_after_reloading(), 1U);
    world.get<Avatar>(ann).ship = "tank";
    world.progress();
    EXPECT_EQ(world.name(ship_of(ann)), "Tank");
}

TEST_F(Avatars, ASavedSceneGoesOnWithTheShipsThatItHas) {
    const Entity ann = join("scout");
    join("scout");
    EXPECT_EQ(size_after_reloading(), 6U);
    world.get<Avatar>(ann).ship = "tank";
    EXPECT_EQ(size_after_reloading(), 5U);
    world.despawn(ann);
    EXPECT_EQ(size_after_reloading(), 3U);
}

TEST_F(Avatars, AShipThatCannotBeSpawnedIsLoggedOnceAndTheGameRunsOn) {
    files.write("bad.prefab", R"({"name": 1})");
    std::vector<std::string> logged;
    const log::ScopedSink sink([&](log::Level, std::string_view line) { logged.emplace_back(line); });
    for (const char* ship : {"ghost", "bad", ""}) EXPECT_FALSE(ship_of(join(ship)));
    run_headless(app, {.frames = 3});
    EXPECT_THAT(logged, ElementsAre(HasSubstr("no prefab \"ghost\""), HasSubstr("bad.prefab:1:10")));
}

TEST_F(Avatars, TheShipsOfASceneAreCheckedWithIt) {
    files.write("loop.prefab", R"({"components": {"avatar": {"ship": "loop"}}})");
    EXPECT_THAT(lines(load(R"({"entities": [{"components": {"avatar": {"ship": "ghost"}}},
                                            {"components": {"avatar": {"ship": "loop"}}}]})")
                          .diagnostics),
                ElementsAre(HasSubstr("s:1:50: warning"), HasSubstr("contains itself")));
}
