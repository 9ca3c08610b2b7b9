// The options for input and pictures, with a desktop that only notes what it is asked.
#include "invoke.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/app/input.hpp>
#include <orrery/app/log.hpp>
#include <orrery/assets/image.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/desktop/interface.hpp>

#include <nlohmann/json.hpp>

using namespace orrery;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

namespace {

std::string spell(std::optional<ScreenSize> size) {
    return size ? std::format("{}x{}", size->width, size->height) : "unsized";
}

// Its player closes the window after three frames.
constexpr Desktop pretend{
    .run =
        [](App& app, const WindowedOptions& options) {
            log::info("window {}", spell(options.size));
            return run_headless(app, {.frames = 3, .keep_going = options.keep_going});
        },
    .screenshot =
        [](const App& app, std::optional<ScreenSize> size) {
            return std::format("frame {} {}", app.world().time().frame, spell(size));
        },
};

constexpr Desktop broken{
    .run = [](App&, const WindowedOptions&) -> std::uint64_t { throw NoWindow("no display"); },
    .screenshot = [](const App&, std::optional<ScreenSize>) -> std::string { throw Error("no device"); },
};

void jumper(App& app) {
    app.import(input).resource<Debug>("debug");
    app.world().resource<Input>().bind("jump", {Key::Space});
    app.system("Jump", [](Res<const Input> keys, Res<const Time> time) {
        if (keys->pressed("jump")) log::info("jump in {}", time->frame);
    });
}

class Playing : public testing::Test {
protected:
    Outcome execute(const std::vector<std::string>& arguments) const {
        std::ostringstream out, err;
        const int status = cli::execute(program, arguments, {out, err});
        return {status, out.str(), err.str()};
    }
    Outcome run(std::vector<std::string> options) const {
        options.insert(options.begin(), {"run", scene});
        return execute(options);
    }
    std::string at(const char* name) const { return scratch.path / name; }

    cli::Program program{.name = "game", .game = jumper, .desktop = &pretend};
    Scratch scratch;
    std::string scene = scratch.write("main.scene", R"({"entities": [{"name": "One"}]})");
    std::string keys = scratch.write("keys.json", R"([{"frame": 3, "down": ["j"]}, {"frame": 2, "down": ["space"]}])");
};

} // namespace

TEST_F(Playing, AScriptIsPlayedInEveryKindOfRun) {
    EXPECT_EQ(run({"--headless", "--frames", "3", "--input", keys}).err, "jump in 2\n");
    EXPECT_EQ(run({"--input", keys}).err, "window unsized\njump in 2\n");
    EXPECT_THAT(execute({"serve", scene, "--frames", "3", "--rate", "1000", "--input", keys}).err,
                HasSubstr("\njump in 2\n"));
}

TEST_F(Playing, ABadScriptIsReportedWithTheScenesProblemsAndNothingRuns) {
    scratch.write("keys.json", R"([{"frame": 1, "down": ["Spcae"]}])");
    scratch.write("main.scene", R"({"entities": 1})");
    const Outcome outcome = run({"--input", keys, "--dump", "-"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("keys.json:1:24: error"), HasSubstr("main.scene:1:14: error")));
    EXPECT_EQ(outcome.out, "");

    scratch.write("main.scene", R"({"entities": []})");
    EXPECT_EQ(run({"--input", keys}).status, 1);
    EXPECT_EQ(run({"--input", at("absent.json")}).status, 1);
    scratch.write("keys.json", R"([{"frame": 1, "note": ""}])");
    EXPECT_EQ(run({"--input", keys}).status, 0);
    EXPECT_EQ(run({"--input", keys, "--strict"}).status, 1);
}

TEST_F(Playing, TheProjectsActionsReplaceTheGamesAndItsUnknownKeysAreErrors) {
    scratch.write("project.json", R"({"settings": {"input_actions": [{"name": "jump", "keys": ["J"]}]}})");
    EXPECT_EQ(run({"--headless", "--frames", "3", "--input", keys}).err, "jump in 3\n");

    scratch.write("project.json", R"({"settings": {"input_actions": [
{"name": "jump", "keys": ["J", "Spcae"]},
{"name": "jump"}]}})");
    const Outcome outcome = execute({"check", scratch.path});
    EXPECT_EQ(outcome.out, "2 errors, 0 warnings\n");
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr(R"(:2:32: error: settings.input_actions[0].keys[1]: there is no key "Spcae" (did)"),
                      HasSubstr(":3:10: error: settings.input_actions[1].name: there is already an action")));
}

TEST_F(Playing, DebugStartsOnWhenAskedFor) {
    EXPECT_EQ(json::parse(run({"--debug", "--dump", "-"}).out)["resources"]["debug"]["enabled"], true);
    EXPECT_EQ(json::parse(run({"--dump", "-"}).out)["resources"]["debug"]["enabled"], false);
    program.game = nullptr;
    EXPECT_EQ(run({"--debug"}).status, 2);
}

TEST_F(Playing, TheSizeGoesToTheWindowAndThePictureAndClosingEarlyIsNoFailure) {
    const Outcome outcome = run({"--frames", "9", "--size", "16384X1", "--screenshot", at("shot.PNG")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "window 16384x1\n");
    EXPECT_THAT(outcome.out, StartsWith("3 frames"));
    EXPECT_EQ(scratch.read("shot.PNG"), "frame 3 16384x1");
    EXPECT_EQ(run({"--headless", "--frames", "0", "--screenshot", "-"}).out, "frame 0 unsized");
}

TEST_F(Playing, TheSizeIsKnownAsTheSceneLoads) {
    program.game = [](App& app) {
        const auto tell = [](Res<const Input> screen) { log::info("{}", spell(screen->screen_size())); };
        app.run_after_load(app.import(input).system("Tell", tell).manual());
    };
    EXPECT_EQ(run({"--headless", "--frames", "0", "--size", "30x20"}).err, "30x20\n");
    EXPECT_EQ(run({"--headless", "--frames", "0"}).err, "unsized\n");
}

TEST_F(Playing, BadPictureOptionsAreFoundBeforeAWindowOpens) {
    const auto refused = [&](const std::vector<std::string>& options, int status, const char* message) {
        const Outcome outcome = run(options);
        EXPECT_EQ(outcome.status, status) << options.back();
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(message), testing::Not(HasSubstr("window "))));
    };
    for (const char* size : {"0x1", "1x0", "16385x1", "640", "640x", "x480", "x", "-1x5", "1x2x3", "1.5x2", "1 x 2",
                             "0x10x5", "4294967297x1"})
        refused({"--size", size}, 2, "each from 1 to the limit of 16384");
    refused({"--screenshot", at("shot.jpg")}, 2, "ends in .png");
    refused({"--screenshot", at("a.png"), "--trace", at("./a.png")}, 2, "--trace and --screenshot name the same file");
    refused({"--screenshot", "-", "--dump", "-"}, 2, "the same file");
    refused({"--input", keys, "--dump", keys}, 2, "would replace the input script");
    refused({"--screenshot", at("absent/shot.png")}, 1, "absent/shot.png: error: cannot write it");
}

TEST_F(Playing, NoWindowLeavesTheOutputsAloneAndNoPictureLeavesTheOldOne) {
    program.desktop = &broken;
    scratch.write("dump.json", "old");
    scratch.write("shot.png", "old");
    const Outcome windowed = run({"--dump", at("dump.json")});
    EXPECT_EQ(windowed.status, 1);
    EXPECT_EQ(windowed.err, "error: no display; to run without one, add --headless\n");
    EXPECT_EQ(scratch.read("dump.json"), "old");

    const Outcome pictured =
        run({"--headless", "--frames", "1", "--dump", at("dump.json"), "--screenshot", at("shot.png")});
    EXPECT_EQ(pictured.status, 1);
    EXPECT_EQ(pictured.err, "error: --screenshot: no device\n");
    EXPECT_EQ(scratch.read("shot.png"), "old");
    EXPECT_EQ(json::parse(scratch.read("dump.json"))["frame"], 1);
}

TEST_F(Playing, AProgramWithNoDesktopRefusesPictures) {
    program.desktop = nullptr;
    for (const auto& [option, value] :
         {std::pair<std::string, std::string>{"--screenshot", at("a.png")}, {"--size", "1x1"}}) {
        const Outcome outcome = run({"--headless", "--frames", "1", option, value});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(option + ": this program is built without a renderer"));
        EXPECT_THAT(execute({"run", "--help"}).out, testing::Not(HasSubstr(option)));
    }
}

TEST_F(Playing, AGamesOwnProgramNeedsNeitherCommandNorPath) {
    program.path = scene;
    EXPECT_THAT(execute({}).out, StartsWith("3 frames, 0.05 s, 1 entity"));
    EXPECT_THAT(execute({"--headless", "--frames", "1"}).out, StartsWith("1 frame,"));
    EXPECT_THAT(execute({"--help"}).out, HasSubstr("serve"));
    EXPECT_EQ(execute({"check", at("absent.scene")}).status, 1);
    program.path = "";
    EXPECT_THAT(execute({}).out, StartsWith("3 frames, 0.05 s, 0 entities"));
    EXPECT_EQ(execute({"check"}).status, 0);
}

TEST_F(Playing, CheckFindsADamagedAssetAndAScreenshotMayNotReplaceOne) {
    program.game = builtins;
    scratch.write("main.scene", R"({"entities": [{"components": {"mesh_3d": {"texture_id": "wall.png"}}}]})");
    scratch.write("wall.png", encode_png({1, 1, {9, 9, 9, 9}}));
    EXPECT_EQ(execute({"check", scene}).status, 0);
    const Outcome refused = run({"--screenshot", at("wall.png")});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("would replace a file of the game"));

    scratch.write("wall.png", scratch.read("wall.png").substr(0, 40));
    const Outcome checked = execute({"check", scene});
    EXPECT_EQ(checked.out, "1 error, 0 warnings\n");
    EXPECT_THAT(checked.err, AllOf(HasSubstr("wall.png"), HasSubstr("error: ")));
}

TEST_F(Playing, CheckReportsWhatPhysicsWouldRefuse) {
    program.game = builtins;
    scratch.write("main.scene", R"({"entities": [
        {"name": "Dot", "components": {"collider_3d": {"shape": "sphere", "radius": 0}}},
        {"name": "Floor", "components": {"collider_3d": {"shape": "plane"}, "rigid_body_3d": {}}}]})");
    const Outcome checked = execute({"check", scene});
    EXPECT_EQ(checked.status, 1);
    EXPECT_EQ(checked.out, "1 error, 1 warning\n");
    EXPECT_THAT(checked.err, AllOf(HasSubstr("main.scene: error: \"Dot\""), HasSubstr("collider_3d.radius: 0")));
}

TEST_F(Playing, InspectGivesTheFactsOfAModelAnImageOrAMap) {
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
    scratch.write("corners.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    scratch.write("two.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [5, 0, -1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 2, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})");
    EXPECT_EQ(json::parse(execute({"inspect", at("two.gltf")}).out),
              json::parse(R"({"triangles": 2, "bounds": {"min": [0, 0, -1], "max": [6, 2, 0]}})"));
    scratch.write("wide.PNG", encode_png({3, 1, std::vector<std::uint8_t>(12)}));
    EXPECT_EQ(json::parse(execute({"inspect", at("wide.PNG")}).out), json::parse(R"({"width": 3, "height": 1})"));
    for (const char* name : {"level.tmj", "level.json"}) {
        scratch.write(
            name,
            R"({"type": "map", "orientation": "isometric", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{"firstgid": 1, "image": "absent.png", "imagewidth": 8, "imageheight": 8, "tilewidth": 8,
                          "tileheight": 8, "tilecount": 1, "columns": 1}],
            "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 0, 1]}]})");
        const json map = json::parse(execute({"inspect", at(name)}).out);
        EXPECT_EQ(json::array({map["orientation"], map["tiles"], map["objects"]}), json::array({"isometric", 2, 0}));
    }

    for (const std::string name : {"bad.glb", "bad.png", "bad.tmx", "bad.ogg", "bad.txt"}) {
        const Outcome outcome = execute({"inspect", scratch.write(name, "nonsense")});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(name), HasSubstr("error: ")));
        EXPECT_EQ(outcome.out, "");
    }
}
