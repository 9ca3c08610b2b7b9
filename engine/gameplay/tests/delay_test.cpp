#include "game.hpp"

#include <orrery/gameplay/delay.hpp>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

namespace {

struct Charge {
    static constexpr std::string_view owner = "Charger";
    int level = 0;
};

struct DelayGame : Game {
    explicit DelayGame(const std::string& components) {
        app.import(delay_system).component<Charge>("charge");
        app.system("Charger", [](Charge&) {});
        loaded = load(R"({"entities": [{"name": "Mine", "components": {)" + components + R"(}}, {"name": "Boss"}]})");
        mine = world.find("Mine");
    }

    LoadResult loaded;
    Entity mine;
};

} // namespace

TEST(Delay, AddsRemovesAndGoesInTheFrameWhereItIsDue) {
    DelayGame game(
        R"("tags": [], "velocity": {"x": 1}, "charge": {"level": 1}, "delay": {"remaining": 0.1, "remove": ["tags", "timer"],
        "add": {"velocity": {"y": 7}, "charge": {"level": 2}, "patrol": {"leader": "Boss"}}})");
    run_headless(game.app, {.frames = 5});
    EXPECT_TRUE(game.world.has<Tags>(game.mine));
    game.world.progress();
    EXPECT_FALSE(game.world.has<Tags>(game.mine) || game.world.has<Delay>(game.mine));
    EXPECT_EQ(game.world.get<Velocity>(game.mine).x, 0);
    EXPECT_EQ(game.world.get<Velocity>(game.mine).y, 7);
    EXPECT_EQ(game.world.get<const Charge>(game.mine).level, 2);
    EXPECT_EQ(game.world.get<Patrol>(game.mine).leader, game.world.find("Boss"));
}

TEST(Delay, OneMayAddTheNextInCodeToo) {
    DelayGame game("");
    Delay first{.remaining = 1};
    first.add.set("tags", Tags{}).set("delay", Delay{.remaining = 1, .remove = {"tags"}});
    game.world.set(game.mine, first);
    game.world.progress(1);
    EXPECT_TRUE(game.world.has<Tags>(game.mine));
    game.world.progress(1);
    EXPECT_FALSE(game.world.has<Tags>(game.mine));
    EXPECT_THROW(set_components(game.world, game.mine, ComponentBag().set("timer", Tags{})), Error);
}

TEST(Delay, ItsComponentsAreCheckedAtLoad) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("add": {"velocity": {"x": "fast"}})", R"(error: entity "Mine", delay.add.velocity.x: expected a number)"},
        {R"("add": {"patrol": {"leader": "Bos"}})", "delay.add.patrol.leader: no entity"},
        {R"("add": [])", "error: entity \"Mine\", delay.add: expected an object"},
        {R"("add": {"prefab_instance": {}})", "cannot be added later"},
        {R"("add": {"timr": {}})",
         R"(warning: entity "Mine", delay.add: unknown component "timr" (did you mean "timer"?))"},
        {R"("remove": ["timr"])", R"(warning: entity "Mine", delay: unknown component "timr")"},
    };
    for (const auto& [fields, message] : cases)
        EXPECT_THAT(lines(DelayGame(std::string(R"("delay": {)") + fields + "}").loaded.diagnostics),
                    ElementsAre(HasSubstr(message)));
}

TEST(Delay, WhatItHoldsIsDumpedSavedAndHashed) {
    const auto holding = [](const char* x) {
        return std::string(R"("old": 1, "delay": {"remaining": 1, "remove": ["old"], "add": {"glow": {"size": 3},
            "patrol": {"leader": "Boss"}, "velocity": {"drag": 2, "x": )") +
               x + "}}}";
    };
    DelayGame game(holding("1"));
    EXPECT_NE(game.app.hash(), DelayGame(holding("2")).app.hash());
    EXPECT_THAT(dump(game.app), HasSubstr(R"("leader": "Boss")"));

    Game again;
    again.app.import(delay_system);
    ASSERT_TRUE(again.load(save_scene(game.app).text));
    EXPECT_EQ(save_scene(again.app).text, save_scene(game.app).text);

    again.world.progress(1);
    const reflect::Value components = parse(save_scene(again.app).text)["entities"].items()[0]["components"];
    EXPECT_EQ(components["glow"]["size"], 3);
    EXPECT_EQ(components["velocity"]["drag"], 2);
    EXPECT_THAT(to_json(components), Not(HasSubstr("old")));
}

TEST(Delay, AnEntityThatEndsInTheSameFrameIsLeftAlone) {
    DelayGame game(R"("lifetime": {"remaining": 0}, "delay": {"add": {"tags": []}})");
    game.world.progress();
    EXPECT_EQ(game.world.size(), 1U);
}
