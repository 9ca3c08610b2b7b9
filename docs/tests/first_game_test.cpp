// The tutorial, followed from top to bottom, and the game that comes of it.
#include "desk.hpp"

#include <gmock/gmock.h>

#include <format>

namespace manual {
namespace {

using orrery::reflect::Value;

class FirstGame : public testing::Test {
protected:
    FirstGame() {
        for (const Block& block : page_.blocks)
            if (block.is_file()) desk_.write(block.label, block.text);
    }

    Value play(int frames, const std::string& keys = "[]") const {
        desk_.write("test.json", keys);
        return desk_.play(std::format("stars --input test.json --frames {}", frames));
    }

    static double across(const Value& dump, std::string_view name) {
        return components_of(dump, name)["transform"]["position"].items().at(0).number();
    }
    static std::string shown(const Value& dump) { return components_of(dump, "Rules")["ui_text"]["text"].string(); }

    const Page page_{"docs/first-game.md"};
    const Desk desk_;
};

TEST_F(FirstGame, EachStepWorksWithTheFilesBeforeIt) {
    const Desk empty;
    for (const Block& block : page_.blocks) {
        if (block.is_file())
            empty.write(block.label, block.text);
        else
            empty.type(block);
    }
    EXPECT_THAT(empty.read("stars.png"), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(shown(parsed(empty.read("state.json"))), "Caught 1    Lives 3");
}

TEST_F(FirstGame, TheTextNamesEachFileBeforeShowingIt) {
    for (const Block& block : page_.blocks) {
        if (!block.is_file()) continue;
        EXPECT_THAT(page_.prose, testing::Contains(testing::HasSubstr('`' + block.label + '`'))) << block.place;
    }
}

TEST_F(FirstGame, TheBasketStopsAtBothSides) {
    EXPECT_EQ(across(play(60, R"([{"frame": 1, "down": ["A"]}])"), "Basket"), -345);
    EXPECT_EQ(across(play(60, R"([{"frame": 1, "down": ["Right"]}])"), "Basket"), 345);
}

TEST_F(FirstGame, ThreeMissesEndItAndSpaceStartsAgainAndTheBestIsKept) {
    const Value over = desk_.play("stars --input keys.json --frames 1200");
    const Value score = components_of(over, "Rules")["Score"];
    const std::int64_t caught = score["caught"].to_signed().value_or(0);
    EXPECT_GT(caught, 0);
    EXPECT_EQ(score["lives"].number(), 0);
    EXPECT_EQ(shown(over), std::format("Caught {0}, best {0}. Space plays again.", caught));

    const Value again = play(1270, R"([{"frame": 1200, "down": ["Space"]}])");
    EXPECT_EQ(shown(again), "Caught 0    Lives 3");
    EXPECT_TRUE(components_of(again, "Star").is_object());
    EXPECT_GE(parsed(desk_.read(".local/share/orrery/Stars/data.json"))["best"].to_signed(), caught);
}

} // namespace
} // namespace manual
