// The commands on other people's machines: in their locales, and under their folders' names.
#include "foreign_locale.hpp"
#include "invoke.hpp"

#include <orrery/assets/image.hpp>
#include <orrery/builtins.hpp>

namespace orrery {
namespace {

/// Makes a game with a map and a model in the folder, and gives what each command says of it and writes.
std::vector<std::string> use_a_game_in(const Scratch& scratch, const std::string& folder) {
    const auto at = [&](const char* name) { return (scratch.path / folder / name).string(); };
    std::vector<std::string> results;
    const auto ask = [&](const std::vector<std::string>& arguments) {
        const Outcome outcome = invoke(arguments, builtins);
        EXPECT_EQ(outcome.status, 0) << arguments[0] << ": " << outcome.err;
        results.push_back(outcome.out);
    };
    EXPECT_EQ(invoke({"new", "game", at("game")}, builtins).status, 0);
    scratch.write(folder + "/game/é #1.tmx",
                  R"(<map orientation="ISOMETRIC" width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer><image source="é.png"/></imagelayer><objectgroup><object name="Sign" x="1234.5" y="0.25"/></objectgroup></map>)");
    const Image dot{.width = 1, .height = 1, .pixels = {0, 0, 0, 255}};
    scratch.write(folder + "/game/é.png", encode_png(dot));
    scratch.write(folder + "/game/m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "translation": [1234.5, 0.25, 0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "%C3%A9%20%231.bin", "byteLength": 36}]})");
    scratch.write(folder + "/game/é #1.bin", std::string(36, '\0'));
    scratch.write(folder + "/game/say.lua",
                  R"(function init(e) Entity.set(e, "text", "text", ("hi"):upper() .. 0.5) end)");
    const std::string scene = scratch.write(folder + "/game/other.scene", R"({"entities": [
        {"components": {"transform": {}, "tilemap": {"source": "é #1.tmx"}}},
        {"components": {"transform": {}, "velocity": {"x": 1234.5}, "mesh_3d": {"source": "m.gltf"}}},
        {"components": {"transform": {}, "text": {"align": "RIGHT"}, "script": {"source_path": "say.lua"}}}]})");
    const std::string keys =
        scratch.write(folder + "/keys.json", R"([{"frame": 1, "down": ["RIGHT", "i"], "mouse": [0.5, 0]}])");

    ask({"check", at("game")});
    ask({"check", scene});
    ask({"inspect", at("game/é #1.tmx")});
    ask({"inspect", at("game/m.gltf")});
    ask({"components", at("game"), "--schema"});
    ask({"run", scene, "--headless", "--strict", "--frames", "3", "--dt", "0.025", "--input", keys, "--dump", "-",
         "--save", at("saved"), "--record", at("recorded")});
    EXPECT_THAT(results.back(), testing::HasSubstr("HI0.5"));
    ask({"run", scene, "--headless", "--replay", at("recorded"), "--dump", "-"});
    ask({"run", scene, "--headless", "--load", at("saved"), "--frames", "1", "--dump", "-"});
    results.push_back(scratch.read(folder + "/saved"));
    return results;
}

TEST(Elsewhere, TheProgramsLocaleChangesNoResult) {
    const Scratch scratch;
    const std::vector<std::string> usual = use_a_game_in(scratch, "usual");
    const ForeignLocale locale;
    EXPECT_EQ(use_a_game_in(scratch, "foreign"), usual);
}

TEST(Elsewhere, AFoldersNameChangesNoResult) {
    const Scratch scratch;
    EXPECT_EQ(use_a_game_in(scratch, "Zoë's \"e\u0301\" 船 %s%20 $HOME; #{} a\\b: \xE9\xFF"),
              use_a_game_in(scratch, "plain"));
}

} // namespace
} // namespace orrery
