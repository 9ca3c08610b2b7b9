#include "gamepads.hpp"
#include "keys.hpp"
#include "test_display.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/window.hpp>

#include <gmock/gmock.h>

#include <set>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Kind = InputEvent::Kind;

TEST(Keys, EveryKeyOfTheKeyboardAndTheMouseCanBeReached) {
    std::set<Key> reached;
    for (int code = GLFW_KEY_UNKNOWN; code <= GLFW_KEY_LAST; ++code)
        for (const std::optional<Key> key : {window::keyboard_key(code), window::mouse_key(code)})
            if (key) reached.insert(*key);
    EXPECT_EQ(reached.size(), static_cast<std::size_t>(Key::PadA));
    EXPECT_LT(*reached.rbegin(), Key::PadA);
    EXPECT_EQ(window::keyboard_key(GLFW_KEY_KP_ADD), Key::NumpadAdd);
}

TEST(Gamepads, ActAsOneAndLetGoWhenUnplugged) {
    window::Gamepads gamepads;
    const auto changes = [&](std::vector<GLFWgamepadstate> pads) {
        std::vector<InputEvent> events;
        gamepads.update(pads, events);
        return events;
    };
    const GLFWgamepadstate resting{.axes = {0, 0, 0, 0, -1, -1}};
    GLFWgamepadstate first = resting, second = resting;
    EXPECT_THAT(changes({first}), ElementsAre());

    first.buttons[GLFW_GAMEPAD_BUTTON_START] = GLFW_PRESS;
    first.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 0.25F;
    EXPECT_THAT(changes({first}),
                ElementsAre(InputEvent::key_down(Key::PadStart), InputEvent::pad_axis(PadAxis::LeftY, 0.25F)));

    second.buttons[GLFW_GAMEPAD_BUTTON_START] = GLFW_PRESS;
    second.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -1;
    second.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 0;
    EXPECT_THAT(changes({first, second}), ElementsAre(InputEvent::pad_axis(PadAxis::LeftY, -1),
                                                      InputEvent::pad_axis(PadAxis::RightTrigger, 0.5F)));
    EXPECT_THAT(changes({second}), ElementsAre());
    EXPECT_THAT(changes({}), ElementsAre(InputEvent::key_up(Key::PadStart), InputEvent::pad_axis(PadAxis::LeftY, 0),
                                         InputEvent::pad_axis(PadAxis::RightTrigger, 0)));
}

class OnADisplay : public testing::Test {
protected:
    void SetUp() override {
        if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
        display.emplace();
    }

    void open() {
        window.emplace("Fenêtre", ScreenSize{200, 100});
        ASSERT_TRUE(eventually([&] { return (id = display->find("Fenêtre")) != 0; }));
        display->focus(id);
        EXPECT_THAT(after("mousemove 50 50"), testing::Contains(InputEvent::resize({200, 100})).Times(1));
    }

    /// The events that xdotool's commands bring. A key that follows them marks their end.
    std::vector<InputEvent> after(const std::string& commands) {
        display->xdotool(commands);
        display->xdotool("key F12");
        return until(InputEvent::key_up(Key::F12));
    }

    std::vector<InputEvent> until(const InputEvent& last) {
        std::vector<InputEvent> events;
        EXPECT_TRUE(eventually([&] {
            events.append_range(window->poll());
            return std::ranges::contains(events, last);
        }));
        std::erase_if(events, [](const InputEvent& event) { return event.key == Key::F12; });
        return events;
    }

    bool polls_until(const std::function<bool()>& condition) {
        return eventually([&] { return window->poll(), condition(); });
    }

    static Offset movement(const std::vector<InputEvent>& events) {
        Offset sum;
        for (const InputEvent& event : events)
            if (event.kind == Kind::MouseMove) sum = {sum.x + event.x, sum.y + event.y};
        return sum;
    }

    std::optional<TestDisplay> display;
    std::optional<Window> window;
    TestDisplay::Id id = 0;
};

TEST_F(OnADisplay, KeysButtonsAndTheWheelArriveInOrder) {
    open();
    EXPECT_THAT(after("keydown w key Shift_L keyup w click 3 click 4 click 5 click 8"),
                ElementsAre(InputEvent::key_down(Key::W), InputEvent::key_down(Key::LeftShift),
                            InputEvent::key_up(Key::LeftShift), InputEvent::key_up(Key::W),
                            InputEvent::key_down(Key::MouseRight), InputEvent::key_up(Key::MouseRight),
                            InputEvent::scroll(1), InputEvent::scroll(-1), InputEvent::key_down(Key::MouseBack),
                            InputEvent::key_up(Key::MouseBack)));
}

TEST_F(OnADisplay, TheMouseHasAPlaceAndComingBackInIsNoMovement) {
    open();
    EXPECT_THAT(after("mousemove 60 45"),
                ElementsAre(InputEvent::mouse_move(10, -5), InputEvent::mouse_position(60, 45)));
    after("mousemove 500 500");
    EXPECT_THAT(after("mousemove 190 5"), ElementsAre(InputEvent::mouse_position(190, 5)));
}

TEST_F(OnADisplay, ALockedCursorMovesWithoutLimitAndNeitherLockingNorUnlockingJumps) {
    open();
    for (const char* start : {"mousemove 20 30", "mousemove 700 500"}) {
        after(start);
        window->lock_cursor(true);
        EXPECT_EQ(movement(after("key a")), Offset{});
        for (int i = 0; i < 2; ++i) EXPECT_EQ(movement(after("mousemove_relative -- 900 -7")), (Offset{900, -7}));
        window->lock_cursor(false);
        EXPECT_EQ(movement(after("key a")), Offset{});
    }
    EXPECT_THAT(display->xdotool("getmouselocation"), HasSubstr("x:700 y:500"));
}

TEST_F(OnADisplay, LosingTheFocusIsReportedAndFreesALockedCursorUntilItReturns) {
    open();
    window->lock_cursor(true);
    display->focus(0);
    until(InputEvent::focus(false));
    window->poll();
    EXPECT_TRUE(eventually([&] { return display->xdotool("mousemove 700 500 getmouselocation").contains("x:700"); }));
    display->focus(id);
    EXPECT_EQ(movement(until(InputEvent::focus(true))), Offset{});
    EXPECT_EQ(movement(after("key a")), Offset{});
    EXPECT_EQ(movement(after("mousemove_relative 3 4")), (Offset{3, 4}));
}

TEST_F(OnADisplay, ItFollowsResizingMinimisingAndClosing) {
    open();
    EXPECT_EQ(window->framebuffer(), (ScreenSize{200, 100}));
    display->xdotool("windowsize " + std::to_string(id) + " 321 123");
    until(InputEvent::resize({321, 123}));
    EXPECT_EQ(window->framebuffer(), (ScreenSize{321, 123}));
    for (const bool minimised : {true, false}) {
        EXPECT_NE(window->minimised(), minimised);
        display->minimise(id, minimised);
        EXPECT_TRUE(polls_until([&] { return window->minimised() == minimised; }));
    }
    EXPECT_FALSE(window->closed());
    display->ask_to_close(id);
    EXPECT_TRUE(polls_until([&] { return window->closed(); }));

    EXPECT_FALSE(window->lost());
    display->xdotool("windowclose " + std::to_string(id));
    EXPECT_TRUE(polls_until([&] { return window->lost(); }));
}

TEST_F(OnADisplay, OnADenseDisplayItHasMorePixelsAndTheSameMeasures) {
    display->set_dots_per_inch(192);
    open();
    EXPECT_EQ(window->scale(), 2);
    EXPECT_EQ(window->framebuffer(), (ScreenSize{400, 200}));
    EXPECT_THAT(after("mousemove 300 100"),
                ElementsAre(InputEvent::mouse_move(125, 25), InputEvent::mouse_position(150, 50)));
}

TEST_F(OnADisplay, AWindowThatCannotOpenSaysWhy) {
    const auto refusal = [](ScreenSize size, const char* cause) {
        EXPECT_THAT([&] { Window("", size); }, ThrowsMessage<Error>(HasSubstr(cause)));
    };
    refusal({0, 1}, "from 1 to 16384");
    open();
    refusal({}, "has one already");
    window.reset();
    unsetenv("WAYLAND_DISPLAY");
    setenv("DISPLAY", ":nonsense", 1);
    refusal({}, "display :nonsense");
    unsetenv("DISPLAY");
    refusal({}, "there is no display");
}

} // namespace
} // namespace orrery
