#include "both.hpp"

#include <orrery/app/input.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/replay/snapshot.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/scene/save.hpp>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

INSTANTIATE_TEST_SUITE_P(Scripts, Both, testing::Values(ScriptLanguage::Lua, ScriptLanguage::JavaScript),
                         [](const auto& test) { return test.param == ScriptLanguage::Lua ? "Lua" : "JavaScript"; });

Sources noting(const std::string& name) {
    return Both::callback(name + "(e)", "Test.note('" + name + "', Entity.get_name(e));");
}

TEST_P(Both, InitComesBeforeTheFirstUpdateAndEntitiesGoInTheScenesOrder) {
    start(noting("init") + noting("update") + noting("fixed_update"), R"("velocity": {})", {entity("Van", file())});
    EXPECT_THAT(play(), ElementsAre("init Car", "init Van", "update Car", "update Van", "fixed_update Car",
                                    "fixed_update Van"));
    world.remove<Transform>(world.find("Car"));
    EXPECT_THAT(play(1, 0.001), ElementsAre("update Car", "update Van"));
}

TEST_P(Both, EachEntityHasItsOwnVariables) {
    start({"a = 0 local b = 0 function update() a = a + 1 b = b + 2 Test.note(a, b) end",
           "var a = 0; let b = 0; function update() { a += 1; b += 2; Test.note(a, b); }"},
          "", {entity("Van", file())});
    EXPECT_THAT(play(2), ElementsAre("1 2", "1 2", "2 4", "2 4"));
}

TEST_P(Both, APressReachesFixedStepsOnceWhateverTheirNumberInItsFrame) {
    start({"function fixed_update() if Input.is_key_just_pressed('Space') then Test.note('jump') end end",
           "function fixed_update() { if (Input.is_key_just_pressed('Space')) Test.note('jump'); }"});
    for (const double dt : {1.0 / 240, 1.0 / 60, 1.0 / 20}) {
        const std::uint64_t frame = world.time().frame;
        Diagnostics problems;
        const auto keys = std::format(R"([{{"frame": {}, "down": ["Space"]}}, {{"frame": {}, "up": ["Space"]}}])",
                                      frame + 1, frame + 2);
        InputScript script = read_input_script(JsonDocument::parse(keys, "keys").value(), problems);
        for (int i = 0; i < 12; ++i) {
            script.play(app);
            world.progress(dt);
        }
        EXPECT_THAT(play(0), ElementsAre("jump")) << dt;
    }
}

TEST_P(Both, OnDespawnSeesTheComponentsWhoeverDespawns) {
    start(callback("on_despawn(e)", "Test.note(Entity.get_name(e), Entity.get(e, 'Fuel', 'litres'));"
                                    "Transform.set_position(Entity.spawn_prefab('smoke.prefab'), 1, 2);"),
          R"("lifetime": {"remaining": 0.02})", {entity("Van", file()), entity("Bus", file())});
    folder.write("smoke.prefab", R"({"name": "Smoke", "components": {"transform": {}}})");
    world.set_parent(world.find("Bus"), world.find("Van"));
    EXPECT_THAT(play(2), ElementsAre("Car 40"));
    ASSERT_TRUE(world.find("Smoke")) << testing::PrintToString(log);
    EXPECT_EQ(world.get<const Transform>(world.find("Smoke")).position, Vec3(1, 2, 0));

    for (const auto [entity, name] : world.query<Entity, const Name>())
        if (name.text == "Van") world.despawn(entity);
    EXPECT_THAT(play(), ElementsAre("Bus 40", "Van 40"));
    EXPECT_EQ(world.size(), 3);
    EXPECT_THAT(log, IsEmpty());
}

TEST_P(Both, ALongChainOfDespawnsEndsInOneFrame) {
    start({"function on_despawn(e) if Entity.exists(e + 1) then Entity.destroy(e + 1) end end",
           "function on_despawn(e) { if (Entity.exists(e + 1)) Entity.destroy(e + 1); }"},
          R"("lifetime": {"remaining": 0.02})");
    world.spawn_batch(20'000, Script{file()});
    play(2);
    EXPECT_EQ(world.size(), 0);
}

struct Rang {
    Entity bell;
    int times;
};

TEST_P(Both, ACallbackBeforeTheFirstFrameWaitsForInitAndOneBeforeADespawnIsNotLost) {
    ScriptApi::of(app).callback("on_ring", {"times"}, "",
                                [](const Rang& rang, Raise<int>& raise) { raise(rang.bell, rang.times); });
    app.system("Ring",
               [&](World&) {
                   if (world.time().frame == 1) world.publish(Rang{world.spawn(Name{"Van"}, Script{file()}), 1});
                   if (world.time().frame != 2) return;
                   world.publish(Rang{world.find("Van"), 2});
                   world.despawn(world.find("Van"));
               })
        .phase(PostUpdate);
    start(noting("init") + noting("on_despawn") + callback("on_ring(e, times)", "Test.note(times);"));
    EXPECT_THAT(play(), ElementsAre("init Car"));
    EXPECT_THAT(play(), ElementsAre("init Van", "1", "2", "on_despawn Van"));
}

TEST_P(Both, EventsReachSubscribersInTheSameFrameWithTheirData) {
    const std::string sender = write({"function update(e) Event.send('won', e, {by = {1, 2}}) Event.send('lost') end",
                                      "function update(e) { Event.send('won', e, {by: [1, 2]}); Event.send('lost'); }"},
                                     "b");
    start(callback("init(e)", "Event.on('won', e); Event.on('won');") + noting("on_lost") +
              callback("on_won(e, data, sender)", "Test.note(data.by, Entity.get_name(sender)); Event.off('won');"),
          "", {entity("Van", sender)});
    EXPECT_THAT(play(), ElementsAre("[1, 2] Van"));
    EXPECT_THAT(play(), IsEmpty());
}

TEST_P(Both, EventsThatBreedAreStopped) {
    start(callback("init(e)", "Event.on('x'); Event.send('x');") +
          callback("on_x(e)", "Event.send('x'); Event.send('x');"));
    play(10);
    EXPECT_THAT(log, ElementsAre(HasSubstr("events in a frame")));
}

TEST_P(Both, ASavedGameGetsOnLoadAndKeepsItsSubscriptions) {
    const Sources source = callback("init(e)", "Event.on('won');") + noting("on_load") + noting("on_won");
    start(source);
    play();
    Playing later;
    later.folder.write(file(), chosen(source));
    later.folder.write("main.scene", save_scene(app).text);
    ASSERT_TRUE(load_game(later.app, later.folder.path));
    later.world.publish(ScriptEvent{"won"});
    EXPECT_THAT(later.play(), ElementsAre("on_load Car", "on_won Car"));

    Snapshot(app).restore(app);
    EXPECT_THAT(play(), ElementsAre("on_load Car"));
}

TEST_P(Both, AnotherSourcePathStartsAnew) {
    const std::string other = write(noting("init"), "b");
    start(callback("update(e)", "Test.note('old'); Entity.set(e, 'script', 'source_path', '" + other + "');"));
    EXPECT_THAT(play(3), ElementsAre("old", "init Car"));
}

TEST_P(Both, ASavedScriptIsReloadedAndComponentsKeepTheirValues) {
    const Sources set_up = callback("init(e)", "Entity.set(e, 'Fuel', 'litres', 5);") + noting("on_load");
    start(set_up + callback("update(e)", "Entity.set(e, 'Fuel', 'litres', 6); nope();"));
    play();
    EXPECT_FALSE(reload_scripts(app));
    write(set_up + callback("update(e)", "Test.note(Entity.get(e, 'Fuel', 'litres'));"));
    EXPECT_TRUE(reload_scripts(app));
    EXPECT_THAT(play(), ElementsAre("on_load Car", "6"));

    log.clear();
    write({"\nfunction (", "\nfunction ("});
    EXPECT_FALSE(reload_scripts(app));
    EXPECT_THAT(play(), ElementsAre("6"));
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file() + ":2:"), HasSubstr("the old script goes on"))));
}

TEST_P(Both, AnImportRunsOnceAndIsReloadedToo) {
    const auto library = [](const std::string& n) {
        return Sources{"Test.note('read') return {n = " + n + "}", "Test.note('read'); export const n = " + n + ";"};
    };
    write(library("1"), "lib/util");
    start({"local util = require 'lib.util' function update() Test.note(util.n) end",
           "import {n} from './lib/util.js'; function update() { Test.note(n); }"},
          "", {entity("Van", file())});
    EXPECT_THAT(play(), ElementsAre("read", "1", "1"));
    write(library("22"), "lib/util");
    EXPECT_TRUE(reload_scripts(app));
    EXPECT_THAT(play(), ElementsAre("read", "22", "22"));
}

TEST_P(Both, AMissingScriptIsOneWarningAndStartsWhenItComes) {
    load({entity("Car", file()), entity("Van", file())});
    play(2);
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr("warning"), HasSubstr(file()))));
    write(noting("init"));
    EXPECT_TRUE(reload_scripts(app));
    EXPECT_THAT(play(), ElementsAre("init Car", "init Van"));
}

TEST_P(Both, TheLanguageCanBeNamedInPlaceOfTheEnding) {
    folder.write("a.txt", chosen(noting("init")));
    load({entity("Car", "a.txt")});
    world.spawn(Name{"Van"}, Script{"a.txt", GetParam()});
    EXPECT_THAT(play(), ElementsAre("init Van"));
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr("\"language\""), HasSubstr("Car"))));
}

TEST(Scripts, HaveTheWholeWorldOnlyAtTheEndsOfPhases) {
    Playing game;
    const std::vector<PipelineStep> steps = game.world.pipeline();
    int found = 0;
    for (std::size_t i = 1; i + 1 < steps.size(); ++i) {
        if (!steps[i].system.name.contains("Script")) continue;
        ++found;
        EXPECT_TRUE(steps[i - 1].phase != steps[i].phase || (steps[i - 1].kind == PipelineStep::Kind::System &&
                                                             steps[i + 1].kind == PipelineStep::Kind::EndSync))
            << steps[i].system.name;
    }
    EXPECT_EQ(found, 4);
}

} // namespace
} // namespace orrery
