#include <orrery/app/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/ecs.hpp>
#include <orrery/scene.hpp>
#include <orrery/ui.hpp>

#include <gmock/gmock.h>

#include <random>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Menu {
    Menu() {
        app.system("Listen", [this](Events<UiClick> events) {
            for (const UiClick& click : events) clicks.push_back(click.button);
        });
    }

    /// Of 100 x 40, with its top left at that pixel.
    static UiElement at(float x, float y, int z = 0) { return {.offset = {x, -y}, .size = {100, 40}, .z_order = z}; }
    Entity add_button(float x, float y, const UiButton& button = {}) { return world.spawn(at(x, y), button); }
    const UiButton& button(Entity entity) const { return world.get<const UiButton>(entity); }

    /// Plays a frame that has the events.
    void send(std::initializer_list<InputEvent> events) {
        for (const InputEvent& event : events) send_input(app, event);
        world.progress();
    }
    void point(float x, float y) { send({InputEvent::mouse_position(x, y)}); }
    void press(Key key = Key::MouseLeft) { send({InputEvent::key_down(key)}); }
    void release(Key key = Key::MouseLeft) { send({InputEvent::key_up(key)}); }
    /// Gives what then has the focus.
    Entity tap(Key key) {
        press(key);
        release(key);
        return state.focused;
    }
    void click(float x, float y) {
        point(x, y);
        tap(Key::MouseLeft);
    }

    App app;
    World& world = app.import(ui).world();
    UiState& state = world.resource<UiState>();
    std::vector<Entity> clicks;
};

class Buttons : public testing::Test, protected Menu {};

TEST_F(Buttons, AClickComesOnceAsThePressEnds) {
    const Entity play = add_button(10, 10);
    point(10, 49.9F);
    EXPECT_TRUE(button(play).hovered && !button(play).pressed);
    press();
    world.progress();
    EXPECT_TRUE(button(play).pressed);
    EXPECT_THAT(clicks, IsEmpty());
    release();
    EXPECT_THAT(clicks, ElementsAre(play));
    EXPECT_FALSE(button(play).pressed);
    tap(Key::MouseRight);
    click(110, 20);
    EXPECT_EQ(button(play).clicks, 1U);
}

TEST_F(Buttons, AClickWithinOneFrameCountsAndSoDoesOneThatTheNextPressFollowsAtOnce) {
    const Entity play = add_button(10, 10);
    const InputEvent down = InputEvent::key_down(Key::MouseLeft), up = InputEvent::key_up(Key::MouseLeft);
    send({InputEvent::mouse_position(20, 20), down, up});
    EXPECT_EQ(button(play).clicks, 1U);
    send({down});
    send({up, down});
    EXPECT_EQ(button(play).clicks, 2U);
    send({up, down, up});
    EXPECT_EQ(button(play).clicks, 4U);
}

TEST_F(Buttons, APressMustBeginAndEndOnTheSameButton) {
    const Entity first = add_button(10, 10), second = add_button(10, 60);
    const auto drag = [&](float from, float to) {
        point(20, from);
        press();
        point(20, 300);
        point(20, to);
        release();
    };
    drag(20, 70);
    drag(200, 70);
    drag(20, 200);
    EXPECT_THAT(clicks, IsEmpty());
    drag(20, 30);
    EXPECT_THAT(clicks, ElementsAre(first));
    EXPECT_EQ(button(second).clicks, 0U);
}

TEST_F(Buttons, OnlyTheTopmostTakesAClick) {
    const Entity high = world.spawn(at(50, 10, 2), UiButton{}), low = add_button(10, 10);
    click(60, 20);
    EXPECT_FALSE(button(low).hovered);
    click(20, 20);
    EXPECT_THAT(clicks, ElementsAre(high, low));
}

TEST_F(Buttons, APanelOverOneStopsTheClickButTextAndItsOwnChildrenDoNot) {
    const Entity play = add_button(10, 10);
    world.spawn(at(0, 0), UiImage{}, Parent{play});
    world.spawn(at(10, 10, 5), UiText{.text = "Play"});
    click(20, 20);
    const Entity cover = world.spawn(at(10, 10, 1), UiPanel{});
    click(20, 20);
    EXPECT_EQ(state.under_pointer, cover);
    EXPECT_THAT(clicks, ElementsAre(play));
    world.get<UiElement>(cover).blocks_pointer = false;
    click(20, 20);
    EXPECT_THAT(clicks, ElementsAre(play, play));
}

TEST_F(Buttons, APressIsLostWithItsButtonOrWithTheWindowsFocus) {
    const std::function<void(Entity)> mishaps[] = {[&](Entity entity) { world.get<UiButton>(entity).disabled = true; },
                                                   [&](Entity entity) { world.get<UiElement>(entity).visible = false; },
                                                   [&](Entity entity) { world.remove<UiButton>(entity); },
                                                   [&](Entity entity) {
                                                       world.despawn(entity);
                                                       add_button(10, 10);
                                                   },
                                                   [&](Entity) { send({InputEvent::focus(false)}); }};
    point(20, 20);
    for (const auto& mishap : mishaps) {
        const Entity play = add_button(10, 10);
        press();
        EXPECT_TRUE(button(play).pressed);
        mishap(play);
        release();
        EXPECT_FALSE(state.held_by_pointer);
        world.despawn_all(world.query<const UiElement>());
    }
    EXPECT_THAT(clicks, IsEmpty());
}

TEST_F(Buttons, AGameCanAskWhetherThePointerIsOverTheUi) {
    add_button(10, 10);
    world.spawn(at(10, 100), UiProgressBar{});
    world.spawn(at(10, 200), UiText{.text = "Score"});
    const auto over = [&](float y) {
        point(20, y);
        return state.pointer_over_ui();
    };
    EXPECT_FALSE(over(210));
    EXPECT_TRUE(over(110));
    EXPECT_TRUE(over(20));
    press();
    EXPECT_TRUE(over(500)) << "it still holds the button";
    release();
    EXPECT_FALSE(over(500));
    app.resource<Debug>("debug").cursor_locked = true;
    EXPECT_FALSE(over(20));
}

TEST_F(Buttons, TabGoesInTheOrderOfReadingPastWhatCannotBeClicked) {
    const Entity third = add_button(10, 100), second = add_button(200, 10), first = add_button(10, 10);
    add_button(10, 55, {.disabled = true});
    world.get<UiElement>(add_button(200, 55)).visible = false;
    world.get<UiElement>(add_button(400, 55)).focusable = false;
    for (const Entity wanted : {first, second, third, first}) EXPECT_EQ(tap(Key::Tab), wanted);
    press(Key::LeftShift);
    for (const Entity wanted : {third, second}) EXPECT_EQ(tap(Key::Tab), wanted);
    EXPECT_TRUE(button(second).focused && !button(third).focused);
}

TEST_F(Buttons, KeysClickOnlyWhatHasTheFocus) {
    const Entity play = add_button(10, 10);
    for (const Key key : {Key::Down, Key::Space, Key::Enter}) EXPECT_FALSE(tap(key));
    EXPECT_THAT(clicks, IsEmpty());
    state.focused = play;
    for (const Key key : {Key::Space, Key::Enter, Key::PadA}) tap(key);
    EXPECT_THAT(clicks, ElementsAre(play, play, play));
    EXPECT_FALSE(tap(Key::Escape));
    tap(Key::Tab);
    click(20, 20);
    tap(Key::Space);
    EXPECT_EQ(button(play).clicks, 4U) << "the mouse took the focus away, so a jump is no second click";
}

TEST_F(Buttons, ArrowsGoToTheNearestOnThatSide) {
    const Entity home = add_button(10, 10, {.auto_focus = true}), right = add_button(500, 10);
    const Entity below = add_button(10, 200), aside = add_button(150, 60);
    EXPECT_EQ(tap(Key::Up), home);
    EXPECT_EQ(tap(Key::Right), right);
    EXPECT_EQ(tap(Key::PadDown), aside);
    EXPECT_EQ(tap(Key::Left), home);
    EXPECT_EQ(tap(Key::Down), below);
    click(900, 600);
    EXPECT_EQ(tap(Key::PadLeft), home);
}

TEST_F(Buttons, ADialogTakesTheFocusKeepsItAndGivesItBack) {
    const Entity play = add_button(10, 10, {.auto_focus = true});
    const Entity dialog = world.spawn(UiElement{.relative_size = {1, 1}, .z_order = 1, .visible = false}, UiPanel{});
    const Entity yes = world.spawn(at(10, 100), UiButton{}, Parent{dialog});
    const Entity no = world.spawn(at(200, 100), UiButton{.auto_focus = true}, Parent{dialog});
    EXPECT_EQ(tap(Key::Tab), play);
    world.get<UiElement>(dialog).visible = true;
    EXPECT_EQ(tap(Key::Up), no);
    for (const Entity wanted : {yes, no, yes}) EXPECT_EQ(tap(Key::Tab), wanted);
    world.despawn(dialog);
    world.progress();
    EXPECT_EQ(state.focused, play);
}

TEST_F(Buttons, TheDumpShowsClicksAndWhatIsUnderThePointer) {
    world.spawn(Name{"Play"}, at(10, 10), UiButton{});
    click(20, 20);
    Diagnostics problems;
    const reflect::Value dumped = JsonDocument::parse(dump(app), "dump").value().read(problems);
    EXPECT_EQ(dumped["entities"].items()[0]["components"]["ui_button"]["clicks"].number(), 1);
    EXPECT_EQ(dumped["resources"]["ui"]["hovered"].string(), "Play");
}

TEST_F(Buttons, OnlyThoseThatChangeAreReportedAsChanged) {
    const Entity play = add_button(10, 10);
    add_button(10, 60, {.auto_focus = true});
    std::vector<Entity> changed;
    app.system("Watch", [&](Query<Entity, Changed<UiButton>> some) { changed = some.entities(); });
    point(500, 500);
    point(20, 20);
    EXPECT_THAT(changed, ElementsAre(play));
    point(21, 20);
    EXPECT_THAT(changed, IsEmpty());
}

TEST_F(Buttons, ElementsMayNestToAnyDepth) {
    Entity inner = world.spawn(at(0, 0));
    for (int depth = 1; depth < 50'000; ++depth) inner = world.spawn(at(depth % 1000 == 0 ? 1 : 0, 0), Parent{inner});
    world.set(inner, UiButton{});
    click(148, 20);
    EXPECT_THAT(clicks, ElementsAre(inner));
}

TEST(Ui, TheSameInputGivesTheSameStateOnAnyNumberOfThreads) {
    const auto play = [](unsigned threads) {
        Menu menu;
        menu.world.set_threads(threads);
        std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed)
        const auto place = [&] { return static_cast<float>(random() % 300); };
        for (int i = 0; i < 30; ++i)
            menu.world.spawn(Menu::at(place(), place(), i % 3), UiButton{.auto_focus = i == 5});
        constexpr Key keys[] = {Key::MouseLeft, Key::Tab, Key::Enter, Key::Down, Key::Left};
        for (int round = 0; round < 100; ++round) {
            menu.point(place(), place());
            menu.tap(keys[random() % std::size(keys)]);
        }
        EXPECT_GT(menu.clicks.size(), 10U);
        return std::pair(menu.app.hash(), menu.clicks);
    };
    EXPECT_EQ(play(1), play(4));
}

} // namespace
} // namespace orrery
