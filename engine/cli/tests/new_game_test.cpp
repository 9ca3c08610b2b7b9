#include "invoke.hpp"

#include <orrery/app/script_api.hpp>
#include <orrery/builtins.hpp>

#include <nlohmann/json.hpp>

namespace orrery {
namespace {

using testing::HasSubstr;

TEST(NewGame, PlaysAtOnceInEitherLanguage) {
    for (const std::string language : {"lua", "javascript"}) {
        const Scratch scratch;
        const std::string game = scratch.path / "a \"b\" é";
        ASSERT_EQ(invoke({"new", "game", game, "--language", language}, builtins).status, 0);
        const Outcome checked = invoke({"check", game}, builtins);
        EXPECT_EQ(checked.status, 0) << checked.err;

        const std::string keys =
            scratch.write("keys.json", R"([{"frame": 1, "down": ["D"]}, {"frame": 34, "up": ["D"]}])");
        const Outcome played =
            invoke({"run", game, "--headless", "--frames", "40", "--input", keys, "--dump", "-"}, builtins);
        ASSERT_EQ(played.status, 0) << played.err;
        EXPECT_THAT(played.out, HasSubstr("Coins: 1"));
        EXPECT_EQ(nlohmann::json::parse(played.out)["resources"]["project"]["name"], "a \"b\" é");
    }
}

TEST(NewGame, IsInLuaAndHasTheDefinitionsOfItsOwnComponent) {
    const Scratch scratch;
    ASSERT_EQ(invoke({"new", "game", scratch.path}, builtins).status, 0);
    EXPECT_THAT(scratch.read("scripts/player.lua"), HasSubstr("function update"));
    EXPECT_THAT(scratch.read(".luarc.json"), HasSubstr("definitions"));
    EXPECT_THAT(scratch.read("definitions/orrery.lua"), HasSubstr("---@field score? integer"));
    EXPECT_THAT(scratch.read("definitions/orrery.d.ts"), HasSubstr("score: number;"));
    EXPECT_THAT(scratch.read("definitions/scene.schema.json"), HasSubstr("\"Player\""));
}

TEST(CheckCommand, ReportsAScriptThatSeveralImportOnce) {
    const Scratch scratch;
    scratch.write("project.json", "{}");
    scratch.write("main.scene", R"({"entities": [{"components": {"script": {"source_path": "scripts/a.lua"}}},
        {"components": {"script": {"source_path": "scripts/b.lua"}}}]})");
    scratch.write("scripts/a.lua", "require 'b'");
    scratch.write("scripts/b.lua", "require 'util'");
    scratch.write("util.lua", "\nreturn = 1");
    const Outcome checked = invoke({"check", scratch.path}, builtins);
    EXPECT_EQ(checked.out, "1 error, 0 warnings\n");
    EXPECT_THAT(checked.err, HasSubstr("util.lua:2:1: error: "));
}

TEST(NewGame, OverwritesNothing) {
    for (const char* file : {"main.scene", "definitions/orrery.lua", ".vscode/settings.json"}) {
        const Scratch scratch;
        scratch.write(file, "mine");
        EXPECT_EQ(invoke({"new", "game", scratch.path}, builtins).status, 1);
        EXPECT_EQ(scratch.read(file), "mine");
        EXPECT_FALSE(std::filesystem::exists(scratch.path / "project.json"));
    }
}

TEST(NewGame, RefusesAnUnknownLanguage) {
    const Scratch scratch;
    const Outcome outcome = invoke({"new", "game", scratch.path, "--language", "python"}, builtins);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("lua or javascript"));
}

void wind(App& app) {
    ScriptApi::of(app).command(
        "Wind", "blow", {"end", "default"}, "Ends */ no comment | cell.",
        [](float, std::optional<std::string>) { return std::optional<std::tuple<int, bool>>(); });
}

TEST(Definitions, HoldAModulesCommandAndNamesThatAreNoIdentifiers) {
    const Scratch scratch;
    scratch.write("main.scene", R"({"entities": []})");
    scratch.write("project.json", R"({"component_definitions": [
        {"name": "Fuel tank", "fields": [{"name": "end", "field_type": "Vec2"}]}]})");
    const Outcome outcome = invoke({"definitions", scratch.path, "--out", scratch.path / "out"}, wind);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.read("out/orrery.d.ts"),
                testing::AllOf(HasSubstr("/** Ends * / no comment | cell. */"),
                               HasSubstr("blow(end: number, default_?: string | null): [number, boolean] | null;"),
                               HasSubstr("\"Fuel tank\": {\n            end: [number, number];")));
    EXPECT_THAT(
        scratch.read("out/orrery.lua"),
        testing::AllOf(HasSubstr("---@return integer | nil\n---@return boolean\nfunction Wind.blow(end_, default) end"),
                       HasSubstr("---@field [\"end\"]? number[]")));
    EXPECT_THAT(invoke({"commands"}, wind).out, HasSubstr("no comment \\| cell."));
}

TEST(CommandsCommand, TheManualsPageIsCurrent) {
    std::ostringstream page;
    page << std::ifstream(ORRERY_DOCS "/commands.md").rdbuf();
    EXPECT_EQ(page.str(), invoke({"commands"}, builtins).out)
        << "run: build/release/bin/orrery commands > docs/commands.md";
}

} // namespace
} // namespace orrery
