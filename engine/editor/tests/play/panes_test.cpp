// The panes under ImGui with no window, on a game whose names would upset a careless one.
#include "context.hpp"
#include "debug/pipeline_pane.hpp"
#include "debug/play_controls.hpp"
#include "debug/query_pane.hpp"
#include "debug/stepper_pane.hpp"
#include "headless_gui.hpp"
#include "orchard.hpp"
#include "scratch.hpp"
#include "widgets/widgets.hpp"

#include <orrery/builtins.hpp>

#include <imgui_internal.h>

namespace orchard {
namespace {

class DebugPanes : public testing::Test, protected HeadlessGui {
protected:
    DebugPanes() : HeadlessGui({3000, 3000}) { frames(); }

    static void odd_game(App& app) {
        app.import(builtins).import(game);
        app.system("100%s ##odd", [](Fruit& fruit) { fruit.kind += "%n##"; });
    }

    void frames(int count = 3) {
        for (int i = 0; i < count; ++i) {
            do context.play().update(1.0 / 60);
            while (context.play().active() && !context.play().app());
            context.update();
            ImGui::NewFrame();
            const auto draw = [&](const char* name, ImVec2 corner, ImVec2 size, auto& pane) {
                ImGui::SetNextWindowPos(corner);
                ImGui::SetNextWindowSize(size);
                ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
                pane.draw(context);
                ImGui::End();
            };
            draw("pipeline", {0, 0}, {1000, 3000}, pipeline);
            draw("stepper", {1000, 0}, {1200, 3000}, stepper);
            draw("controls", {2200, 0}, {800, 100}, controls);
            draw("query", {2200, 100}, {800, 500}, query);
            end_frame();
        }
    }
    void click(const std::string& name, int button = 0) {
        const Vec2 at = middle(name);
        io().AddMousePosEvent(at.x, at.y);
        frames(2);
        io().AddMouseButtonEvent(button, true);
        io().AddMouseButtonEvent(button, false);
        frames(5);
    }
    void type(const char* text) {
        io().AddInputCharactersUTF8(text);
        frames();
    }
    void press(ImGuiKey key) {
        io().AddKeyEvent(key, true);
        io().AddKeyEvent(key, false);
        frames(4);
    }
    const Fruit& fruit() { return context.app().world().get<const Fruit>(context.app().world().find("%s##A")); }

    Scratch folder;
    Context context{odd_game, folder.write("main.scene", R"({"version": 2, "entities": [
        {"name": "%s##A", "components": {"fruit": {}, "sun": {"strength": 6}}},
        {"name": "B", "components": {"fruit": {}}}]})")};
    PipelinePane pipeline;
    StepperPane stepper;
    QueryPane query;
    PlayControls controls;
};

TEST_F(DebugPanes, ASwitchKeepsItsSystemOutOfTheGameAndPlayingBringsTheTimeline) {
    EXPECT_FALSE(shows("pipeline/timeline"));
    click("pipeline/switch/Grow");
    click("play");
    click("pause");
    EXPECT_TRUE(shows("pipeline/timeline"));
    EXPECT_EQ(fruit().size, 0);
    click("pipeline/switch/Grow");
    click("stepper/frame");
    EXPECT_EQ(fruit().size, 6);
}

TEST_F(DebugPanes, ASearchFindsTheSystemsThatHaveEachWordInTheirNamesOrComponents) {
    click("pipeline/search");
    type("SUN fruit gro");
    EXPECT_TRUE(shows("pipeline/system/Grow"));
    EXPECT_FALSE(shows("pipeline/system/Prune"));
}

TEST_F(DebugPanes, ASystemsMenuStepsToItAndAClickOnATurnGoesBack) {
    click("pipeline/system/100%s ##odd", 1);
    click("menu/Step to This System");
    EXPECT_TRUE(shows("stepper/at/100%s ##odd"));
    EXPECT_TRUE(shows("stepper/waiting/1"));
    EXPECT_EQ(fruit().kind, "apple%n##");
    click("stepper/turn/Grow");
    EXPECT_TRUE(shows("stepper/rows/1/changed/1"));
    EXPECT_EQ(fruit().kind, "apple");
}

TEST_F(DebugPanes, EveryHaltOfAFrameCanBeDrawn) {
    click("stepper/system");
    int halts = 0;
    for (; !shows("play/after/1") && halts < 200; ++halts) {
        EXPECT_TRUE(shows("play/inside/1"));
        context.play().step(Stride::System);
        frames(2);
    }
    EXPECT_GT(halts, 20);
    EXPECT_TRUE(shows("play/after/1"));
}

TEST_F(DebugPanes, AQueryIsCompletedListsItsMatchesAndSelectsOne) {
    click("query/text");
    type("fruit, su");
    press(ImGuiKey_Tab);
    EXPECT_TRUE(shows("query/count/1"));
    type(" x");
    EXPECT_TRUE(shows("query/error/12"));
    press(ImGuiKey_Backspace);
    click("query/match/%s##A");
    EXPECT_EQ(context.label_of(context.selection().primary()), "%s##A");
}

TEST_F(DebugPanes, AComponentThatIsClickedBeginsAQueryThatTypingGoesOnWith) {
    click("query/component/fruit");
    EXPECT_TRUE(shows("query/count/2"));
    type(", !sun");
    EXPECT_TRUE(shows("query/match/B"));
    EXPECT_TRUE(shows("query/count/1"));
}

} // namespace
} // namespace orchard
