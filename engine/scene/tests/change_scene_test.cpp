#include "game.hpp"
#include "scratch.hpp"

#include <orrery/scene/change_scene.hpp>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

namespace {

struct SceneChange : testing::Test, Game {
    SceneChange() {
        app.import(change_scene_system);
        files.write("project.json", "{}");
        files.write("main.scene", R"({"name": "One", "entities": [
            {"name": "Ship", "components": {"transform": {"position": [10, 0], "scale": [2, 2]}}},
            {"name": "Pilot", "parent": "Ship", "components": {"tags": ["persistent"], "transform": {"position": [1, 3]}}},
            {"name": "Hat", "parent": "Pilot"}, {"name": "Gun", "parent": "Ship"},
            {"name": "Music", "components": {"tags": ["persistent"]}}]})");
        files.write("assets/levels/two.scene", R"({"name": "Two", "entities": [{"name": "Cave"}]})");
        EXPECT_TRUE(load_game(app, files.path));
    }
    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const Entity entity : world.entities()) all.emplace_back(world.name(entity));
        return all;
    }

    Scratch files;
};

TEST_F(SceneChange, KeepsOnlyThePersistentAndTheirDescendantsWhereTheyAre) {
    const Entity pilot = world.find("Pilot");
    ASSERT_TRUE(change_scene(app, "levels\\two.scene"));
    EXPECT_THAT(names(), UnorderedElementsAre("Pilot", "Hat", "Music", "Cave"));
    EXPECT_EQ(world.get<Transform>(pilot).position, Vec3(12, 6, 0));
    EXPECT_EQ(world.get<Transform>(pilot).scale, Vec3(2, 2, 1));
    EXPECT_EQ(world.parent(world.find("Hat")), pilot);
    EXPECT_EQ(world.resource<SceneInfo>().name, "Two");
}

TEST_F(SceneChange, DoesNotBringAPersistentEntityThatIsThereAlready) {
    const Entity pilot = world.find("Pilot"), hat = world.find("Hat"), music = world.find("Music");
    for (int time = 0; time < 2; ++time) {
        ASSERT_TRUE(change_scene(app, "main.scene"));
        EXPECT_THAT(names(), UnorderedElementsAre("Ship", "Pilot", "Hat", "Gun", "Music"));
    }
    EXPECT_EQ(world.find("Pilot"), pilot);
    EXPECT_EQ(world.get<Transform>(pilot).position, Vec3(12, 6, 0));

    files.write("other.scene",
                R"({"entities": [{"name": "Feather", "parent": "Hat"}, {"name": "Hat", "parent": "Pilot"},
        {"name": "Pilot", "components": {"tags": ["persistent"]}}, {"name": "Music"}]})");
    const LoadResult loaded = change_scene(app, "other.scene");
    EXPECT_THAT(loaded.entities, ElementsAre(Entity(), hat, pilot, testing::Ne(music)));
    EXPECT_THAT(names(), UnorderedElementsAre("Pilot", "Hat", "Music", "Music"));
}

TEST_F(SceneChange, ThatFailsLeavesTheWorldWhole) {
    files.write("bad.scene", R"({"entities": [{}, {"components": {"velocity": {"x": "fast"}}}]})");
    const std::string before = dump(app);
    EXPECT_THAT(lines(change_scene(app, "bad.scene").diagnostics), ElementsAre(HasSubstr("bad.scene:1:53: error")));
    EXPECT_THAT(lines(change_scene(app, "gone.scene").diagnostics), ElementsAre(HasSubstr("there is no scene")));
    EXPECT_EQ(dump(app), before);
}

TEST_F(SceneChange, ThatASystemAsksForComesAsTheNextFrameBeginsAndTheLastCounts) {
    std::vector<bool> in_cave;
    app.system("Look", [&](World& game) { in_cave.push_back(static_cast<bool>(game.find("Cave"))); }).phase(PostLoad);
    app.system("Ask", [](Res<const Time> time, Publish<ChangeScene> change) {
        if (time->frame != 1) return;
        change({"main.scene"});
        change({"levels/two.scene"});
    });
    run_headless(app, {.frames = 2});
    EXPECT_THAT(in_cave, ElementsAre(false, true));
    EXPECT_EQ(world.size(), 4U);
}

} // namespace
