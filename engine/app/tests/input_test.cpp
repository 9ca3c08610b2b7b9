#include <orrery/app.hpp>
#include <orrery/app/input.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double step = 1.0 / 60;

struct Playing : testing::Test {
    App app;
    World& world = app.import(orrery::input).world();
    Input& input = world.resource<Input>();

    void frame(std::initializer_list<InputEvent> events = {}, double dt = step) {
        for (const InputEvent& event : events) send_input(app, event);
        world.progress(dt);
    }
    /// Down, pressed and released, as three letters.
    std::string state(auto what) const {
        return {input.down(what) ? 'd' : '-', input.pressed(what) ? 'p' : '-', input.released(what) ? 'r' : '-'};
    }
};

TEST_F(Playing, TheScreensSizeIsUnknownUntilItIsSetOrSent) {
    EXPECT_EQ(input.screen_size(), std::nullopt);
    input.set_screen_size({320, 200});
    send_input(app, InputEvent::resize({640, 1}));
    EXPECT_EQ(input.screen_size(), (ScreenSize{320, 200}));
    frame();
    EXPECT_EQ(input.screen_size(), (ScreenSize{640, 1}));
    EXPECT_THROW(input.set_screen_size({0, 1}), Error);
    EXPECT_THROW(send_input(app, InputEvent::resize({1, max_screen_side + 1})), Error);
}

TEST_F(Playing, EdgesLastOneFrameAndARepeatIsNoPress) {
    frame({InputEvent::key_down(Key::W)});
    EXPECT_EQ(state(Key::W), "dp-");
    EXPECT_EQ(state(Key::S), "---");
    frame({InputEvent::key_down(Key::W)});
    EXPECT_EQ(state(Key::W), "d--");
    frame({InputEvent::key_up(Key::W), InputEvent::key_up(Key::S)});
    EXPECT_EQ(state(Key::W), "--r");
    EXPECT_EQ(state(Key::S), "---");
    frame();
    EXPECT_EQ(state(Key::W), "---");
}

TEST_F(Playing, ATapInsideOneFrameGivesBothEdges) {
    frame({InputEvent::key_down(Key::MouseLeft), InputEvent::key_up(Key::MouseLeft)});
    EXPECT_EQ(state(Key::MouseLeft), "-pr");
}

TEST_F(Playing, TheFirstSystemSeesAnEventButOneSentInAFrameWaitsForTheNext) {
    std::vector<std::string> seen;
    app.system("First",
               [&](World&) {
                   seen.push_back(state(Key::A));
                   send_input(app, InputEvent::key_down(Key::B));
               })
        .phase(OnStart);
    app.system("Last", [&](World&) { seen.push_back(state(Key::B)); }).phase(OnStore);
    frame({InputEvent::key_down(Key::A)});
    frame();
    EXPECT_THAT(seen, ElementsAre("dp-", "---", "dp-"));
}

struct Tally {
    int presses = 0, releases = 0, actions = 0;
    float mouse = 0, scroll = 0;

    void count_in(App& app, Phase phase, const std::string& name) {
        app.system(name,
                   [this](Res<const Input> input) {
                       presses += input->pressed(Key::Space);
                       releases += input->released(Key::Space);
                       actions += input->pressed("jump");
                       mouse += input->mouse_delta().x;
                       scroll += input->scroll();
                   })
            .phase(phase);
    }
    friend bool operator==(const Tally&, const Tally&) = default;
};

TEST_F(Playing, APressInAFrameOfNoOneOrThreeStepsIsSeenOnceInEveryPhase) {
    input.bind("jump", {Key::Space});
    const Phase phases[] = {OnUpdate, FixedUpdate, world.phase("AfterFixed", FixedUpdate), OnValidate, OnStore};
    std::array<Tally, std::size(phases)> tallies;
    for (std::size_t i = 0; i < tallies.size(); ++i) tallies[i].count_in(app, phases[i], "Count" + std::to_string(i));

    const int counts[] = {0, 1, 3};
    for (const int first : counts)
        for (const int second : counts)
            for (const int third : counts) {
                tallies = {};
                frame({InputEvent::key_down(Key::Space), InputEvent::mouse_move(3, 0)}, first * step);
                frame({InputEvent::key_up(Key::Space), InputEvent::mouse_move(4, 0), InputEvent::scroll(-1)},
                      second * step);
                frame({}, third * step);
                frame();
                EXPECT_THAT(tallies, testing::Each(Tally{1, 1, 1, 7, -1})) << first << second << third;
            }
}

TEST_F(Playing, StepsAndFramesSeeTheSameMovementAtAnyFrameRate) {
    input.bind("jump", {});
    Tally in_steps, in_frames;
    in_steps.count_in(app, FixedUpdate, "InSteps");
    in_frames.count_in(app, PostUpdate, "InFrames");
    std::mt19937 random(5); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    float sent = 0;
    for (int i = 0; i < 500; ++i) {
        const auto move = static_cast<float>(random() % 3);
        if (move != 0) send_input(app, InputEvent::mouse_move(move, 0));
        sent += move;
        frame({}, static_cast<double>(random() % 40) / 1000);
    }
    frame();
    EXPECT_EQ(in_steps.mouse, sent);
    EXPECT_EQ(in_frames.mouse, sent);
}

TEST_F(Playing, MovementAddsUpWithinAFrameAndThePositionStays) {
    frame({InputEvent::mouse_move(1, 2), InputEvent::mouse_move(3, 4), InputEvent::mouse_position(30, 40)});
    EXPECT_EQ(input.mouse_delta(), (Offset{4, 6}));
    frame();
    EXPECT_EQ(input.mouse_delta(), Offset{});
    EXPECT_EQ(input.mouse_position(), (Offset{30, 40}));
    frame({InputEvent::scroll(3e38F), InputEvent::scroll(3e38F)});
    EXPECT_TRUE(std::isfinite(input.scroll()));
}

TEST_F(Playing, AnActionIsPressedByItsFirstKeyAndReleasedByItsLast) {
    input.bind("jump", {Key::Space, Key::PadA});
    frame({InputEvent::key_down(Key::Space)});
    EXPECT_EQ(state("jump"), "dp-");
    frame({InputEvent::key_down(Key::PadA)});
    EXPECT_EQ(state("jump"), "d--");
    frame({InputEvent::key_up(Key::Space)});
    EXPECT_EQ(state("jump"), "d--");
    frame({InputEvent::key_up(Key::PadA)});
    EXPECT_EQ(state("jump"), "--r");

    input.bind("jump", {Key::J});
    frame({InputEvent::key_down(Key::Space)});
    EXPECT_EQ(state("jump"), "---");
    EXPECT_THAT([&] { input.down("jmup"); }, ThrowsMessage<Error>(HasSubstr("did you mean \"jump\"")));
}

TEST_F(Playing, LosingFocusReleasesEverything) {
    input.bind("run", {Key::W, Key::LeftShift});
    frame(
        {InputEvent::key_down(Key::W), InputEvent::key_down(Key::LeftShift), InputEvent::pad_axis(PadAxis::LeftX, 1)});
    frame({InputEvent::focus(false)});
    EXPECT_EQ(state(Key::W), "--r");
    EXPECT_EQ(state("run"), "--r");
    EXPECT_EQ(input.axis(PadAxis::LeftX), 0);
    EXPECT_FALSE(input.focused());
    frame({InputEvent::focus(true)});
    EXPECT_TRUE(input.focused());
    EXPECT_EQ(state(Key::W), "---");
}

TEST_F(Playing, AStickHasARoundDeadZoneAndStaysInTheUnitCircle) {
    const auto stick = [&](float x, float y) {
        frame({InputEvent::pad_axis(PadAxis::RightX, x), InputEvent::pad_axis(PadAxis::RightY, y)});
        return Offset{input.axis(PadAxis::RightX), input.axis(PadAxis::RightY)};
    };
    input.set_dead_zone(0.2F);
    EXPECT_EQ(stick(0.1F, -0.1F), Offset{});
    EXPECT_NEAR(stick(0.6F, 0).x, 0.5, 1e-6);
    EXPECT_EQ(stick(-7, 0), (Offset{-1, 0}));
    EXPECT_GT(stick(0.9F, 0.1F).y, 0.05);
    EXPECT_NEAR(stick(1, 1).y, std::sqrt(0.5), 1e-6);
    EXPECT_EQ(input.axis(PadAxis::LeftY), 0);
    EXPECT_THROW(input.set_dead_zone(1), Error);
}

TEST_F(Playing, ATriggerIsAlsoAKeyThatDoesNotChatter) {
    std::vector<std::string> states;
    for (const float pull : {0.45F, 0.55F, 0.45F, 0.55F, 0.3F}) {
        frame({InputEvent::pad_axis(PadAxis::RightTrigger, pull)});
        states.push_back(state(Key::PadRightTrigger));
    }
    EXPECT_THAT(states, ElementsAre("---", "dp-", "d--", "d--", "--r"));
}

TEST_F(Playing, ABadEventIsRefusedAsItIsSent) {
    EXPECT_THROW(send_input(app, InputEvent::mouse_move(0, NAN)), Error);
    EXPECT_THROW(send_input(app, InputEvent::key_down(static_cast<Key>(key_count))), Error);
    App bare;
    EXPECT_THAT([&] { send_input(bare, {}); }, ThrowsMessage<Error>(HasSubstr("orrery::input")));
}

TEST(KeyNames, AreThoseThatAComponentsFieldIsSavedWith) {
    const reflect::Type& type = reflect::type_of<Key>();
    ASSERT_EQ(type.enumerators.size(), key_count);
    for (const reflect::Enumerator& each : type.enumerators) EXPECT_EQ(each.name, key_names()[each.value]);
}

TEST(KeyNames, EachFindsItsOwnKeyInAnyCase) {
    for (std::size_t i = 0; i < key_count; ++i) EXPECT_EQ(find_key(key_names()[i]), static_cast<Key>(i));
    // One from each row of the enum, so that the two lists cannot drift apart.
    const std::pair<const char*, Key> samples[] = {{"z", Key::Z},
                                                   {"9", Key::Digit9},
                                                   {"f24", Key::F24},
                                                   {"RIGHT", Key::Right},
                                                   {"pagedown", Key::PageDown},
                                                   {"RightSuper", Key::RightSuper},
                                                   {"menu", Key::Menu},
                                                   {"slash", Key::Slash},
                                                   {"numpad9", Key::Numpad9},
                                                   {"esc", Key::Escape},
                                                   {"KeyW", Key::W},
                                                   {"mouseleft", Key::MouseLeft},
                                                   {"Digit0", Key::Digit0},
                                                   {"PadY", Key::PadY},
                                                   {"PadLeft", Key::PadLeft}};
    for (const auto& [name, key] : samples) EXPECT_EQ(find_key(name), key) << name;
    for (const char* name : {"", "Key", "F25", "W "}) EXPECT_EQ(find_key(name), std::nullopt) << name;
    EXPECT_EQ(find_pad_axis("lefttrigger"), PadAxis::LeftTrigger);
}

} // namespace
} // namespace orrery
