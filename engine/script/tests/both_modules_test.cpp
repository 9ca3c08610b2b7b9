// The commands and callbacks that other modules give to scripts.
#include "both.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/app/input.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/scene/player_data.hpp>
#include <orrery/sound/audio_source.hpp>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Runs one script, written in what the two languages share, on the entity "Me".
class ModuleCommands : public Both {
protected:
    ModuleCommands() {
        PlayerData::of(app).set_folder(folder.path / "saves");
        ScriptApi::of(app).command("Test", "show", {"values"}, "", [this](std::span<const ScriptValue> values) {
            std::string line;
            for (const ScriptValue& value : values) add_words(value.to_value(), line);
            notes.push_back(line.empty() ? line : line.substr(1));
        });
    }
    void TearDown() override { EXPECT_THAT(log, IsEmpty()); }

    /// What has been logged. A test must take all of it.
    Lines take_log() { return std::exchange(log, {}); }
    /// Adds a callback, whose parameters are e, a and b. `{key: value}` is a table in Lua.
    void on(const std::string& name, std::string body) {
        if (in_lua()) std::ranges::replace(body, ':', '=');
        sources_ = sources_ + callback(name + "(e, a, b)", body);
    }
    /// The expression for the first of a command's results.
    static std::string first(const std::string& call) { return in_lua() ? '(' + call + ')' : call + "[0]"; }

    void begin(const std::string& components, const std::string& others = "") {
        const std::string script = write(std::exchange(sources_, {}), std::to_string(++scripts_));
        folder.write("project.json", R"({"settings": {"input_actions": [{"name": "jump", "keys": ["Space"]}]}})");
        load({R"({"name": "Me", "components": {"script": {"source_path": ")" + script + "\"}, " + components + "}}",
              others});
    }
    std::uint64_t run(std::uint64_t frames) { return run_headless(app, {.frames = frames}); }

private:
    /// Several results read the same in both languages, with numbers to the nearest hundredth.
    static void add_words(const reflect::Value& value, std::string& line) {
        if (value.is_list())
            for (const reflect::Value& item : value.items()) add_words(item, line);
        else if (value.is_number())
            line += std::format(" {}", std::round(value.number() * 100) / 100 + 0.0);
        else
            line += ' ' + (value.is_string() ? value.string() : to_json(value, 0));
    }

    Sources sources_;
    int scripts_ = 0;
};

INSTANTIATE_TEST_SUITE_P(Scripts, ModuleCommands, testing::Values(ScriptLanguage::Lua, ScriptLanguage::JavaScript),
                         [](const auto& test) { return test.param == ScriptLanguage::Lua ? "Lua" : "JavaScript"; });

constexpr const char* floor_2d = R"({"name": "Floor", "components": {"transform": {"position": [0, -60]},
    "collider": {"shape": {"Box": {"width": 400, "height": 20}}}}},)";

TEST_P(ModuleCommands, KeysAndActionsAreHeldPressedAndReleased) {
    on("update", R"(Test.show(Input.is_key_pressed("space"), Input.is_key_just_pressed("Space"),
        Input.is_key_just_released("Space"), Input.is_action_pressed("jump"), Input.is_action_just_pressed("jump"),
        Input.is_action_just_released("jump")))");
    begin("");
    send_input(app, InputEvent::key_down(Key::Space));
    run(2);
    send_input(app, InputEvent::key_up(Key::Space));
    run(1);
    EXPECT_THAT(notes, ElementsAre("true true false true true false", "true false false true false false",
                                   "false false true false false true"));
}

TEST_P(ModuleCommands, TheMouseIsOnTheScreenAndInTheWorld) {
    on("update", R"(Test.show(Input.get_mouse_position()); Test.show(Input.get_mouse_world_position());
        Test.show(Input.get_mouse_delta()); Test.show(Input.get_scroll(), Input.get_axis("LeftX")))");
    begin(R"("transform": {"position": [100, 0]}, "camera": {"zoom": 2})");
    for (const InputEvent& event : {InputEvent::mouse_position(660, 320), InputEvent::mouse_move(3, 4),
                                    InputEvent::scroll(2), InputEvent::pad_axis(PadAxis::LeftX, -1)})
        send_input(app, event);
    run(1);
    EXPECT_THAT(notes, ElementsAre("660 320", "110 20", "3 4", "2 -1"));
}

TEST_P(ModuleCommands, VelocityAndImpulsesMoveEveryKindOfMover) {
    std::string start, end;
    for (const std::string name : {"Me", "Flat", "Solid", "Walker"}) {
        const std::string it = "Entity.find_by_name(\"" + name + "\")";
        start += std::format("Physics.set_velocity({0}, 1, 2, 3); Physics.apply_impulse({0}, 4, 0);", it);
        end += "Test.show(Physics.get_velocity(" + it + "));";
    }
    on("init", start);
    on("on_timer", end);
    begin(R"("transform": {}, "velocity": {}, "timer": {"duration": 0.1})", R"(
        {"name": "Flat", "components": {"transform": {}, "rigid_body": {"mass": 2, "gravity_scale": 0}, "collider": {}}},
        {"name": "Solid", "components": {"transform": {}, "collider_3d": {},
            "rigid_body_3d": {"mass": 4, "gravity_factor": 0, "linear_damping": 0}}},
        {"name": "Walker", "components": {"transform": {"position": [900, 0]}, "character_controller": {}, "collider": {}}})");
    run(10);
    EXPECT_THAT(notes, ElementsAre("5 2 3", "3 2 0", "2 2 3", "5 2 0"));
}

TEST_P(ModuleCommands, AForceInEachStepAccelerates) {
    on("fixed_update", "Test.show(Physics.get_velocity(e)); Physics.apply_force(e, 120, 0)");
    begin(R"("transform": {}, "rigid_body": {"gravity_scale": 0}, "collider": {})");
    run(3);
    EXPECT_THAT(notes, ElementsAre("0 0 0", "2 0 0", "4 0 0"));
}

TEST_P(ModuleCommands, ACharacterLandsAndLeavesWithOneCallEach) {
    on("init", "Physics.set_velocity(e, 0, -200); Test.show(Physics.is_grounded(e))");
    on("on_collision_enter", "Test.show(Entity.get_name(a), Physics.is_grounded(e)); Physics.set_velocity(e, 0, 200)");
    on("on_collision_exit", R"(Test.show("left", Entity.get_name(a)); Test.show(Physics.get_velocity(a)))");
    on("on_trigger", R"(Test.show("trigger"))");
    begin(R"("transform": {}, "character_controller": {}, "collider": {})", floor_2d);
    run(40);
    EXPECT_THAT(notes, ElementsAre("false", "Floor true", "left Floor", "0 0 0"));
}

TEST_P(ModuleCommands, SensorsAndContactsTriggerBothSides) {
    on("on_trigger", R"(Test.show("in", Entity.get_name(a)))");
    on("on_trigger_exit", R"(Test.show("out", Entity.get_name(a)))");
    on("on_collision_enter", R"(Test.show("collision"))");
    begin(
        R"("transform": {}, "rigid_body": {"gravity_scale": 0, "velocity": [300, 0]}, "collider": {}, "collision_shape": {})",
        R"({"name": "Gate", "components": {"transform": {"position": [60, 0]}, "collider": {"is_sensor": true}}},
         {"name": "Coin", "components": {"transform": {"position": [200, 0]}, "collision_shape": {"radius": 20}, "contacts": {}}})");
    run(60);
    EXPECT_THAT(notes, ElementsAre("in Gate", "out Gate", "in Coin", "out Coin"));
}

TEST_P(ModuleCommands, RaysPassTheCallerAndGiveTheHit) {
    on("init", "Test.show(Entity.get_name(" + first("Physics.raycast(0, 0, 0, -1)") + R"());
        Test.show(Physics.raycast(0, 0, 0, -5, 100)); Test.show(Physics.raycast(0, 0, 0, -1, 40));
        Test.show(Physics.raycast(0, 0, 0, -1, 100, {groups: 65536})); Test.show(Physics.raycast(0, 0, 0, 0));
        Test.show(Physics.raycast_3d(0, 0, 0, 0, 0, -2)); Test.show(Physics.overlap_circle(0, 0, 55)))");
    begin(R"("transform": {}, "collider": {}, "collider_3d": {})",
          std::string(floor_2d) +
              R"({"name": "Wall", "components": {"transform": {"position": [0, 0, -5]}, "collider_3d": {}}})");
    run(1);
    const auto id = [&](const char* name) { return std::to_string(world.find(name).bits()); };
    EXPECT_THAT(notes, ElementsAre("Floor", id("Floor") + " 0 -50 0 1 50", "null", "null", "null",
                                   id("Wall") + " 0 0 -4.5 0 0 1 4.5", id("Floor")));
}

TEST_P(ModuleCommands, ARayPassesWhatWasDespawnedSinceTheLastStep) {
    on("init", "Test.show(Entity.get_name(" + first("Physics.raycast(0, 0, 0, -1)") + "))");
    const std::string crate =
        R"({"name": "Crate", "components": {"transform": {"position": [0, -20]}, "collider": {}}},)";
    begin(R"("transform": {}, "collider": {})", crate + crate + floor_2d);
    world.despawn(world.find("Crate"));
    world.despawn(world.find("Crate"));
    run(1);
    EXPECT_THAT(notes, ElementsAre("Floor"));
}

TEST_P(ModuleCommands, ATimerCallsBackForEachTimeThatItFinishes) {
    on("on_timer", "Test.show()");
    begin(R"("timer": {"duration": 0.01, "repeat": true})");
    world.progress(1.005);
    EXPECT_EQ(notes.size(), 100U);
}

TEST_P(ModuleCommands, AHitAndTheDeathThatFollowsNameTheAttacker) {
    on("on_hit", R"(Test.show("hit", Entity.get_name(a), b))");
    on("on_death", R"(Test.show("died", Entity.get_name(a), Entity.get(e, "health", "current")))");
    on("on_strike", R"(Test.show("struck"))");
    begin(
        R"("transform": {}, "collision_shape": {}, "defense": {"armor": 5}, "health": {"current": 20})",
        R"({"name": "Gun"}, {"name": "Shot", "components": {"transform": {"position": [-9, 0]}, "velocity": {"x": 200},
         "collision_shape": {}, "attack": {"damage": 30, "source": "Gun"}}})");
    run(6);
    EXPECT_THAT(notes, ElementsAre("hit Shot 25", "died Gun 0"));
    EXPECT_FALSE(world.find("Me"));
}

TEST_P(ModuleCommands, AnAttackerHearsOfItsStrike) {
    on("on_strike", "Test.show(Entity.get_name(a), b)");
    begin(R"("transform": {}, "collision_shape": {}, "attack": {})",
          R"({"name": "Wall", "components": {"transform": {}, "collision_shape": {}, "defense": {}}})");
    run(2);
    EXPECT_THAT(notes, ElementsAre("Wall 10"));
}

TEST_P(ModuleCommands, HealthTakesRequestsInOrder) {
    on("init", "Health.heal(e, 50); Health.damage(e, 30); Health.heal(e, 5)");
    on("update", R"(Test.show(Entity.get(e, "health", "current")))");
    on("on_timer", "Health.damage(e, 1000)");
    on("on_death", "Test.show(Entity.get_name(a)); Health.respawn(e)");
    begin(R"("health": {}, "respawn": {"delay": 9}, "timer": {"duration": 0.04})");
    run(7);
    notes.erase(std::ranges::unique(notes).begin(), notes.end());
    EXPECT_THAT(notes, ElementsAre("100", "75", "Me", "0", "100"));
}

TEST_P(ModuleCommands, AButtonCallsBackWhenClicked) {
    on("on_click", "Test.show(Entity.get_name(e))");
    begin(R"("ui_element": {"size": [100, 40]}, "ui_button": {})");
    send_input(app, InputEvent::mouse_position(10, 10));
    send_input(app, InputEvent::key_down(Key::MouseLeft));
    run(1);
    send_input(app, InputEvent::key_up(Key::MouseLeft));
    run(3);
    EXPECT_THAT(notes, ElementsAre("Me"));
}

TEST_P(ModuleCommands, SpritesAnimationsParticlesAndCamerasObey) {
    on("init", "Sprite.set_color(e, 1, 0.5, 0); Particles.burst(e, 7); Camera.snap(e)");
    on("update", R"(Animation.play(e, "blink"))");
    on("on_animation_end",
       R"(Test.show(a, Entity.get(e, "sprite", "color"), Entity.get(e, "particle_emitter", "alive"));
        Test.show(Transform.get_position(Entity.find_by_name("Eye"))))");
    begin(
        R"("transform": {"position": [500, 0]}, "sprite": {}, "particle_emitter": {"active": false}, "camera_follow": {},
        "sprite_animator": {"clips": {"blink": {"frames": [""]}}})",
        R"({"name": "Eye", "components": {"transform": {}, "camera": {}}})");
    run(20);
    EXPECT_THAT(notes, ElementsAre("blink 1 0.5 0 1 7", "500 0 0"));
}

TEST_P(ModuleCommands, SoundsAreAskedForAndSourcesSteered) {
    on("init", R"(Audio.play_sound("a.wav"); Audio.play_sound_at("b.wav", 3, 4, 0.5, 2); Audio.set_volume(0.25);
        Audio.play(e); Test.show(Audio.get_volume(), Entity.get(e, "audio_source", "playing"));
        Audio.pause(e); Test.show(Entity.get(e, "audio_source", "playing"), Entity.get(e, "audio_source", "time"));
        Audio.stop(e); Test.show(Entity.get(e, "audio_source", "time")))");
    begin(R"("audio_source": {"time": 2})");
    std::vector<PlaySound> heard;
    const Subscription listening = world.subscribe<PlaySound>([&](const PlaySound& sound) { heard.push_back(sound); });
    run(1);
    EXPECT_THAT(notes, ElementsAre("0.25 true", "false 2", "0"));
    EXPECT_THAT(take_log(), ElementsAre(HasSubstr("a.wav"), HasSubstr("b.wav")));
    ASSERT_EQ(heard.size(), 2U);
    EXPECT_EQ(std::tuple(heard[0].clip_id, heard[0].volume, heard[0].position), std::tuple("a.wav", 1, std::nullopt));
    EXPECT_EQ(std::tuple(heard[1].volume, heard[1].pitch, heard[1].position), std::tuple(0.5, 2, Vec3(3, 4, 0)));
}

TEST_P(ModuleCommands, AMapsCellsAndObjectsCanBeReached) {
    folder.write("cave.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <properties><property name="par" type="int" value="90"/></properties>
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
            <image source="tiles.png" width="32" height="16"/>
            <tile id="0" type="rock"/></tileset>
        <layer name="Ground" width="2" height="1"><data encoding="csv">0,2147483649</data></layer>
        <objectgroup name="Things"><object id="1" type="key"/><object id="2" type="chest"/></objectgroup></map>)");
    on("init",
       R"(Test.show(Tilemap.get_tile(e, "Ground", 1, 0), Tilemap.get_tile(e, "Ground", 1, 0, true) - 2147483648);
        Tilemap.set_tile(e, "Ground", -3, 5, 1); Test.show(Tilemap.get_tile(e, "Ground", -3, 5));
        Test.show(Tilemap.world_to_tile(e, 120, -5)); Test.show(Tilemap.tile_to_world(e, 1, 0));
        Test.show(Tilemap.get_tile_info(e, 1).class, Tilemap.get_property(e, "par"), Tilemap.get_property(e, "x"));
        Test.show(Entity.get(Tilemap.get_objects(e, "chest")[)" +
           std::string(in_lua() ? "1" : "0") + R"(], "map_object", "id")))");
    begin(R"("transform": {"position": [100, 0]}, "tilemap": {"source": "cave.tmx"})");
    run(1);
    EXPECT_THAT(notes, ElementsAre("1 1", "1", "1 0", "124 -8", "rock 90 null", "2"));
    EXPECT_THAT(take_log(), testing::Each(HasSubstr("tiles.png")));
}

TEST_P(ModuleCommands, AScriptSlowsLogsFillsTheScreenAndQuits) {
    on("init", R"(Game.set_time_scale(0.5); Game.set_fullscreen(true); Game.log("a\nb {}", 3, {x: true}))");
    on("on_timer", "Test.show(Game.get_time(), Game.get_time_scale(), Game.is_fullscreen()); Game.quit()");
    begin(R"("timer": {"duration": 0.1})");
    EXPECT_EQ(run(100), 11U);
    EXPECT_THAT(notes, ElementsAre("0.1 0.5 true"));
    EXPECT_THAT(take_log(), ElementsAre(HasSubstr(R"(a\nb {} 3 {"x": true})")));
    EXPECT_TRUE(world.resource<RunControl>().fullscreen);
}

TEST_P(ModuleCommands, DataComesFromAnEarlierRunAndGoesToTheNext) {
    folder.write("saves/data.json", R"({"best": {"score": 7}, "old": 1})");
    on("init", R"(Test.show(Game.load_data("best").score, Game.load_data("name", "Ann"), Game.load_data("name"));
        Test.show(Game.save_data("best", {score: 8}), Game.save_data("old")))");
    begin("");
    run(1);
    EXPECT_THAT(notes, ElementsAre("7 Ann null", "true true"));
    EXPECT_EQ(folder.read("saves/data.json"), "{\n  \"best\": {\"score\": 8}\n}\n");
}

TEST_P(ModuleCommands, APersistentScriptGoesOnThroughABadSceneAndAGoodOne) {
    folder.write("bad.scene", R"({"entities": [{"parent": "Nobody"}]})");
    folder.write("next.scene", R"({"entities": [{"name": "New"}]})");
    on("init", R"(Scene.load("bad.scene"))");
    on("update", R"(Test.show(Entity.exists(Entity.find_by_name("Old")), Entity.exists(Entity.find_by_name("New"))))");
    on("on_timer", R"(Scene.load("next.scene"))");
    begin(R"("tags": ["persistent"], "timer": {"duration": 0.03})", R"({"name": "Old"})");
    run(3);
    EXPECT_THAT(notes, ElementsAre("true false", "true false", "false true"));
    EXPECT_THAT(take_log(), ElementsAre(AllOf(HasSubstr("bad.scene:1:"), HasSubstr("Nobody"))));
}

TEST_P(ModuleCommands, AScriptThatLoadsItsOwnSceneEndsAndBeginsAgain) {
    on("init", R"(Test.show("init"); Scene.load("main.scene"))");
    on("on_despawn", R"(Test.show("end"))");
    begin("");
    run(3);
    EXPECT_THAT(notes, ElementsAre("init", "end", "init", "end", "init"));
    EXPECT_EQ(world.size(), 1U);
}

TEST_P(ModuleCommands, AMistakeStopsTheScriptWithItsCause) {
    const std::pair<std::string, std::string> cases[] = {
        {R"(Input.is_key_pressed("Spcae"))", R"(did you mean "Space")"},
        {R"(Input.is_action_pressed("jmup"))", "jump"},
        {"Physics.set_velocity(e, 1, 1)", "has no rigid_body"},
        {"Physics.raycast(0, 0, 1, 0, 9, {grups: 1})", "groups"},
        {"Health.damage(e, 1)", "has no health"},
        {"Sprite.set_color(e, 1, 1, 1)", "sprite"},
        {R"(Animation.play(e, "wlak"))", R"(did you mean "walk")"},
        {R"(Tilemap.get_tile(e, "ground", 0, 0))", R"(did you mean "Ground")"},
        {R"(Tilemap.set_tile(e, "Ground", 0, 0, 9))", "no tileset has the tile 9"},
        {"Audio.set_volume(-1)", "at least 0"},
        {"Game.set_time_scale(-1)", "from 0 to 1000"},
        {R"(Game.save_data("best", 1 / 0))", "finite"},
        {R"(Scene.load("levels/../../other.scene"))", "outside the game's folder"},
    };
    for (const auto& [call, cause] : cases) {
        on("init", call + "; Test.show()");
        begin(R"("sprite_animator": {"clips": {"walk": {}}}, "tilemap": {"layers": [{"name": "Ground"}]})");
        run(1);
        EXPECT_THAT(take_log(), ElementsAre(AllOf(HasSubstr(call.substr(0, call.find('('))), HasSubstr(cause))));
    }
    EXPECT_THAT(notes, IsEmpty());
}

} // namespace
} // namespace orrery
