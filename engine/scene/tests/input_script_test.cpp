#include <orrery/app.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/scene/json.hpp>

#include <gmock/gmock.h>

namespace orrery {
namespace {

using testing::ElementsAre;
using Entry = InputScript::Entry;

struct Read {
    explicit Read(std::string text) {
        Diagnostics diagnostics;
        script = read_input_script(JsonDocument::parse(std::move(text), "keys.json").value(), diagnostics);
        for (const Diagnostic& diagnostic : diagnostics) messages.push_back(diagnostic.text());
    }

    InputScript script;
    std::vector<std::string> messages;
};

TEST(InputScript, SortsItsEntriesByFrameAndKeepsTheOrderWithinOne) {
    const Read read(R"([{"frame": 31, "scroll": 1, "mouse": [40, -2], "up": ["w"], "down": ["0"]},
                        {"frame": 1.0, "down": ["W", "mouseleft"], "up": null}, // a comment
                        {"frame": 31, "axes": {"leftx": -0.5}, "cursor": [3, 4], "focus": false},])");
    EXPECT_THAT(read.messages, ElementsAre());
    EXPECT_THAT(read.script.entries(),
                ElementsAre(Entry{1, InputEvent::key_down(Key::W)}, Entry{1, InputEvent::key_down(Key::MouseLeft)},
                            Entry{31, InputEvent::key_down(Key::Digit0)}, Entry{31, InputEvent::key_up(Key::W)},
                            Entry{31, InputEvent::mouse_move(40, -2)}, Entry{31, InputEvent::scroll(1)},
                            Entry{31, InputEvent::focus(false)}, Entry{31, InputEvent::mouse_position(3, 4)},
                            Entry{31, InputEvent::pad_axis(PadAxis::LeftX, -0.5F)}));
}

TEST(InputScript, AnEntryTakesEffectInItsOwnFrameHoweverOftenItIsPlayed) {
    Read read(R"([{"frame": 4, "up": ["W"]}, {"frame": 2, "down": ["W"], "scroll": 2}])");
    App app;
    const Input& state = app.import(input).world().resource<Input>();
    std::string seen;
    for (int frame = 1; frame <= 5; ++frame) {
        read.script.play(app);
        read.script.play(app);
        app.world().progress();
        seen += state.down(Key::W) ? 'W' : '-';
        EXPECT_EQ(state.scroll(), frame == 2 ? 2 : 0);
    }
    EXPECT_EQ(seen, "-WW--");
}

TEST(InputScript, AMovementTakesTheCursorAlongUnlessItIsLocked) {
    Read read(R"([{"frame": 1, "mouse": [40, 30]}, {"frame": 1, "mouse": [2, -1]}, {"frame": 2, "cursor": [100, 50]},
                  {"frame": 3, "mouse": [-10, 5]}, {"frame": 4, "mouse": [7, 7]}])");
    App app;
    const Input& state = app.import(input).world().resource<Input>();
    const auto cursor_after_a_frame = [&] {
        read.script.play(app);
        app.world().progress();
        return state.mouse_position();
    };
    EXPECT_EQ(cursor_after_a_frame(), (Offset{42, 29}));
    EXPECT_EQ(cursor_after_a_frame(), (Offset{100, 50}));
    EXPECT_EQ(cursor_after_a_frame(), (Offset{90, 55}));
    app.world().emplace_resource<Debug>().cursor_locked = true;
    EXPECT_EQ(cursor_after_a_frame(), (Offset{90, 55}));
    EXPECT_EQ(state.mouse_delta(), (Offset{7, 7}));
}

TEST(InputScript, EveryFaultIsReportedWithItsPlaceAndNothingIsPlayed) {
    const Read read(R"([{"frame": 1, "down": ["W", "Spcae", 0]},
{"frame": 0, "up": "W"},
{"mouse": [1], "scroll": "up"},
{"frame": 2.5, "mouse": [1e30, 0]},
{"frame": 3, "axes": {"LeftZ": 1, "LeftTrigger": -1}, "focus": 1},
7])");
    const auto at = [](const std::string& place, const std::string& message) {
        return testing::StartsWith("keys.json:" + place + ": error: entry " + message);
    };
    EXPECT_THAT(read.messages,
                ElementsAre(at("1:29", R"(1, down: there is no key "Spcae" (did you mean "Space"?))"),
                            at("1:38", "1, down: expected a key's name in quotes, found 0"),
                            at("2:11", "2, frame: expected a whole number from 1, found 0"),
                            at("2:20", "2, up: expected a list of keys"), at("3:1", "3: \"frame\" is missing"),
                            at("3:11", "3, mouse: expected two numbers"), at("3:26", "3, scroll: expected a number"),
                            at("4:11", "4, frame: expected a whole number from 1, found 2.5"),
                            at("4:26", "4, mouse: expected a number from"),
                            at("5:32", "5, axes: there is no axis \"LeftZ\""),
                            at("5:50", "5, axes.LeftTrigger: expected a number from 0 to 1"),
                            at("5:64", "5, focus: expected true or false"), at("6:1", "6: expected an object")));
    EXPECT_THAT(read.script.entries(), ElementsAre());
    EXPECT_THAT(Read("{}").messages, ElementsAre(testing::HasSubstr("1:1: error: expected an input script")));
}

TEST(InputScript, AnUnknownFieldWarnsOnce) {
    const Read read(R"([{"frame": 1, "donw": ["W"], "scroll": 1}, {"frame": 2, "donw": []}])");
    EXPECT_THAT(read.messages,
                ElementsAre(testing::EndsWith(R"(warning: entry 1: unknown field "donw" (did you mean "down"?))")));
    EXPECT_EQ(read.script.entries().size(), 1);
}

} // namespace
} // namespace orrery
