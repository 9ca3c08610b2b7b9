// The blocks of JSON, Lua and JavaScript. Those of the tutorial and of packages have tests of their own.
#include "page_game.hpp"

#include <gmock/gmock.h>

namespace manual {
namespace {

using orrery::reflect::Value;

std::vector<Page> pages_of_content() {
    std::vector<Page> all = pages();
    std::erase_if(all, [](const Page& page) {
        return (!page.has("json") && !page.has("lua") && !page.has("js")) || page.path == "docs/first-game.md" ||
               page.path == "docs/packages.md" || page.needs_packaging();
    });
    return all;
}

/// Whether the whole has all that the part shows. An empty object in the part stands for any, and any hash will do.
bool includes(const Value& whole, const Value& part) {
    if (part.is_object())
        return whole.is_object() && std::ranges::all_of(part.members(), [&](const orrery::reflect::Member& member) {
                   const Value* const own = whole.find(member.key);
                   return own && (member.key == "hash" || includes(*own, member.value));
               });
    if (part.is_list())
        return whole.is_list() && std::ranges::all_of(part.items(), [&](const Value& item) {
                   return std::ranges::any_of(whole.items(), [&](const Value& own) { return includes(own, item); });
               });
    return whole == part;
}

using ContentBlocks = testing::TestWithParam<Page>;

TEST_P(ContentBlocks, LoadAndRunWithoutAWarning) {
    const Desk desk;
    const std::vector<std::string> runs = lay_out(GetParam(), desk);
    desk.succeed("orrery check harbour");
    for (const std::string& run : runs) desk.play(run + " --frames 150");

    for (const Block& block : GetParam().blocks) {
        if (block.label == "dump") {
            const Value shown = parsed(block.text);
            const Value dump = desk.play("harbour --frames " + std::to_string(shown["frame"].to_signed().value_or(0)));
            EXPECT_TRUE(includes(dump, shown)) << block.place << '\n' << desk.read(".dump");
        } else if (block.is_file()) {
            desk.write("harbour/" + block.label, "{ damaged");
            EXPECT_EQ(desk.shell("orrery check harbour").status, 1) << block.place << ": nothing reads " << block.label;
            desk.write("harbour/" + block.label, block.text);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, ContentBlocks, testing::ValuesIn(pages_of_content()),
                         [](const auto& test) { return test_name(test.param); });

/// A desk with one page's game on it.
struct PageDesk : Desk {
    explicit PageDesk(const std::string& page) : runs(lay_out(Page(page), *this)) {}

    std::vector<std::string> runs;
};

double x_of(const Value& components) {
    return components["transform"]["position"].items().at(0).number();
}

TEST(ScriptsPage, TheCarDrivesWhileDIsHeld) {
    const PageDesk desk("docs/scripts.md");
    desk.write("drive.json", R"([{"frame": 1, "down": ["D"]}, {"frame": 3, "up": ["D"]}])");
    EXPECT_EQ(x_of(components_of(desk.play("harbour/car.lua.scene --frames 4 --dt 0.5 --input drive.json"), "Car")),
              70);
}

TEST(ScriptsPage, FieldsAreWrittenAndRead) {
    const PageDesk desk("docs/scripts.md");
    EXPECT_THAT(desk.succeed("orrery run harbour/fields.lua.scene --headless --frames 1"),
                testing::ContainsRegex("red.12\\.0"));
    const Value car = components_of(desk.play("harbour/fields.lua.scene --frames 1"), "Car");
    EXPECT_EQ(car["Fuel"]["grade"], "best");
    EXPECT_EQ(car["transform"]["position"].items().at(1).number(), 3);
}

TEST(ScriptsPage, AShotTakesCommandsBeforeItIsThere) {
    const PageDesk desk("docs/scripts.md");
    const Value dump = desk.play("harbour/gun.lua.scene --frames 1 --dt 0.5");
    EXPECT_EQ(x_of(components_of(dump, "Shot")), 210);
    EXPECT_TRUE(components_of(dump, "Smoke").is_object());
}

TEST(ScriptsPage, AnEventReachesItsHandler) {
    const PageDesk desk("docs/scripts.md");
    EXPECT_THAT(desk.succeed("orrery run harbour/score.lua.scene --headless --frames 1"),
                testing::ContainsRegex("scored.10"));
}

TEST(ScriptsPage, OnLoadFindsThePlayerAgainAfterASavedGame) {
    const PageDesk desk("docs/scripts.md");
    desk.play("harbour/chaser.lua.scene --frames 2 --save a.snap");
    const Value car = components_of(desk.play("harbour/chaser.lua.scene --frames 2 --load a.snap"), "Car");
    EXPECT_EQ(car["Fuel"]["litres"].number(), 36);
}

TEST(JavaScriptPage, TheCarStopsWhereTheImportClampsIt) {
    const PageDesk desk("docs/javascript.md");
    EXPECT_EQ(x_of(components_of(desk.play("harbour/car.js.scene --frames 2 --dt 1"), "Car")), 130);
    EXPECT_EQ(x_of(components_of(desk.play("harbour/car.js.scene --frames 9 --dt 1"), "Car")), 300);
}

TEST(JavaScriptPage, AnAsyncFunctionGoesOnInALaterFrame) {
    const PageDesk desk("docs/javascript.md");
    const std::string run = "orrery run harbour/sleeper.js.scene --headless --frames ";
    EXPECT_THAT(desk.succeed(run + "59"), testing::Not(testing::HasSubstr("frame 60")));
    EXPECT_THAT(desk.succeed(run + "60"), testing::HasSubstr("frame 60"));
}

TEST(UiPage, TheInputScriptClicksTheButton) {
    const PageDesk desk("docs/ui.md");
    EXPECT_EQ(components_of(desk.play(desk.runs.back() + " --frames 3"), "Play")["ui_button"]["clicks"].number(), 1);
}

TEST(Physics2DPage, TheWheelTurnsClockwise) {
    const PageDesk desk("docs/physics-2d.md");
    const Value wheel = components_of(desk.play(desk.runs.at(1) + " --frames 10"), "Wheel");
    EXPECT_LT(wheel["rigid_body"]["angular_velocity"].number(), 0);
}

} // namespace
} // namespace manual
