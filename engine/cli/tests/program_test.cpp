// The programs as they are built, each in a process of its own.
#include "scratch.hpp"
#include "test_display.hpp"

#include <orrery/assets/image.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <cstring>
#include <format>

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

// A red player faces a blue wall. Before the wall is an unseen ledge, which takes a jump.
constexpr const char* course = R"({"entities": [
    {"name": "Player", "components": {"transform": {"position": [0, 1, 0]}, "movable": {}, "camera_3d": {},
        "rigid_body_3d": {"restitution": 0}, "collider_3d": {"shape": "capsule"},
        "mesh_3d": {"shape": "capsule", "color": [1, 0, 0], "unlit": true}}},
    {"name": "Floor", "components": {"transform": {}, "collider_3d": {"shape": "plane"}}},
    {"name": "Ledge", "components": {"transform": {"position": [0, 0.4, -7], "scale": [20, 0.8, 6]}, "collider_3d": {}}},
    {"name": "Wall", "components": {"transform": {"position": [0, 4, -10.5], "scale": [4, 8, 1]}, "collider_3d": {},
        "mesh_3d": {"shape": "box", "color": [0, 0, 1], "unlit": true}}}]})";

bool is_red(Shown::Pixel pixel) {
    return pixel.red > 200 && pixel.green < 50 && pixel.blue < 50;
}

bool is_blue(Shown::Pixel pixel) {
    return pixel.blue > 200 && pixel.red < 50 && pixel.green < 50;
}

bool is_text(Shown::Pixel pixel) {
    return pixel.red > 150 && pixel.green > 150;
}

class Program : public testing::Test {
protected:
    Program() {
        scratch.write("project.json", R"({"name": "Course", "settings": {"width": 320, "height": 240}})");
        scratch.write("main.scene", course);
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
    }

    /// Makes the scene a loop that is heard from the right. Its samples are all a quarter of the full level.
    void add_a_hum() const {
        constexpr char header[] =
            "RIFF\x88\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\x64\0\0\0";
        scratch.write("hum.wav", std::string(header, sizeof header - 1) + std::string(100, '\xA0'));
        scratch.write("main.scene", R"({"entities": [{"components": {"transform": {"position": [50, 0]}, "audio_source":
            {"clip_id": "hum.wav", "auto_play": true, "looping": true, "spatial": true, "pan_width": 100}}}]})");
    }
    std::string at(const char* name) const { return scratch.path / name; }

    Child run(std::vector<std::string> options, std::vector<std::string> variables = {}) const {
        options.insert(options.begin(), {ORRERY_PROGRAM, "run", scratch.path, "--dump", scratch.path / "dump.json"});
        variables.insert(variables.end(), {"ORRERY_SOFTWARE=1", "ORRERY_VALIDATE=1"});
        return Child(options, variables);
    }
    /// Waits for a good and silent end, and gives the dump.
    json end_of(Child& game) const {
        EXPECT_EQ(game.wait(), 0);
        EXPECT_EQ(game.output(), "");
        return json::parse(scratch.read("dump.json"));
    }

    Scratch scratch;
};

class ProgramInAWindow : public Program {
protected:
    void SetUp() override {
        if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
        display.emplace();
    }

    /// Looks until the window shows what is wanted.
    testing::AssertionResult shows(Child& game, const std::function<bool()>& wanted) {
        const auto settled = [&] {
            if (window == 0) window = display->find("Course");
            shown = display->look_at(window);
            return game.status() || (!shown.pixels.empty() && wanted());
        };
        if (eventually(settled) && !game.status()) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the wall is " << wall_width() << " wide; it wrote: " << game.output();
    }

    /// Along the top row, above the player. It is 1,159 pixels over its distance from the camera.
    int wall_width() const {
        return static_cast<int>(std::count_if(shown.pixels.begin(), shown.pixels.begin() + shown.width, is_blue));
    }

    std::optional<TestDisplay> display;
    TestDisplay::Id window = 0;
    Shown shown;
};

} // namespace

// Each step ends in a state that lasts, so no speed of the machine can make the test miss it.
TEST_F(ProgramInAWindow, APlayerWalksJumpsLooksResizesAndCloses) {
    Child game = run({});
    ASSERT_TRUE(shows(game, [&] { return shown.count(is_red) > 5000; }));
    EXPECT_EQ(std::pair(shown.width, shown.height), std::pair(320, 240));
    EXPECT_NEAR(wall_width(), 89, 3);
    display->focus(window);

    display->xdotool("mousemove 100 100 keydown w");
    ASSERT_TRUE(shows(game, [&] { return wall_width() >= 120; })) << "walking to the ledge";
    EXPECT_NEAR(wall_width(), 122, 3);
    display->xdotool("key space");
    ASSERT_TRUE(shows(game, [&] { return wall_width() == 320; })) << "jumping onto it";
    display->xdotool("keyup w key Tab");
    ASSERT_TRUE(shows(game, [&] { return shown.count(is_blue) == 320 * 240; })) << "first person";

    for (const auto& [width, height] : {std::pair(150, 400), std::pair(500, 300)}) {
        display->xdotool(std::format("windowsize {} {} {}", window, width, height));
        ASSERT_TRUE(shows(game, [&] { return shown.count(is_blue) == width * height; })) << "resizing";
    }
    display->xdotool("key Escape key F3");
    ASSERT_TRUE(shows(game, [&] { return shown.count(is_text) > 200; })) << "the overlay";
    // The lock takes hold as that frame is drawn, and the frame after discards what came before it.
    ASSERT_TRUE(shows(game, [&] {
        if (shown.count(is_blue) < 500 * 300 / 10) return true;
        display->xdotool("mousemove_relative 97 0");
        return false;
    })) << "turning from the wall";

    display->ask_to_close(window);
    const json state = end_of(game);
    const json& player = state["entities"][0]["components"];
    EXPECT_NEAR(player["transform"]["position"][1].get<double>(), 1.8, 0.15);
    EXPECT_NEAR(player["transform"]["position"][2].get<double>(), -9.45, 0.15);
    EXPECT_THAT(player["camera_3d"]["mode"].get<std::string>(), testing::MatchesRegex("[Ff]irst_?[Pp]erson"));
    EXPECT_NE(player["camera_3d"]["yaw"], 0);
    EXPECT_EQ(state["resources"]["debug"],
              json({{"enabled", true}, {"free_camera", false}, {"cursor_locked", true}, {"wireframes", 3}}));
}

TEST_F(ProgramInAWindow, ASignalOrTheLossOfTheWindowStillWritesTheDump) {
    for (const bool by_signal : {true, false}) {
        std::filesystem::remove(scratch.path / "dump.json");
        window = 0;
        Child game = run({"--size", "64x48"});
        ASSERT_TRUE(shows(game, [&] { return shown.count(is_red) > 0; }));
        EXPECT_EQ(shown.width, 64);
        if (by_signal)
            game.signal(SIGINT);
        else
            display->xdotool("windowclose " + std::to_string(window));
        EXPECT_GE(end_of(game)["frame"], 1);
    }
}

TEST_F(ProgramInAWindow, NeitherAWindowNorAScreenshotChangesTheDump) {
    const std::string keys = scratch.write("keys.json", R"([{"frame": 2, "down": ["W", "E", "F3", "Space"]}])");
    const auto dump = [&](std::vector<std::string> options) {
        options.insert(options.end(), {"--frames", "12", "--dt", "0.03", "--size", "64x48", "--input", keys});
        Child game = run(options);
        return end_of(game);
    };
    const json plain = dump({"--headless"});
    EXPECT_LT(plain["entities"][0]["components"]["transform"]["position"][2], -1);
    EXPECT_EQ(dump({"--headless", "--screenshot", scratch.path / "shot.png"}), plain);
    EXPECT_EQ(dump({}), plain);
}

TEST_F(ProgramInAWindow, WithNoVulkanDeviceItSaysSo) {
    const std::string no_driver = "VK_DRIVER_FILES=" + (scratch.path / "absent.json").string();
    Child windowed = run({}, {no_driver});
    Child pictured = run({"--headless", "--frames", "1", "--screenshot", scratch.path / "shot.png"}, {no_driver});
    for (Child* game : {&windowed, &pictured}) {
        EXPECT_EQ(game->wait(), 1);
        EXPECT_THAT(game->output(), HasSubstr("no Vulkan device"));
    }
}

TEST_F(Program, WithNoDisplayItSaysSoAndStillTakesAScreenshot) {
    Child windowed = run({});
    EXPECT_EQ(windowed.wait(), 1);
    EXPECT_THAT(windowed.output(), AllOf(HasSubstr("there is no display"), HasSubstr("--headless")));

    Child pictured = run({"--headless", "--frames", "0", "--screenshot", scratch.path / "shot.png"});
    end_of(pictured);
    const orrery::Image image = orrery::read_image(scratch.path / "shot.png").value();
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(320U, 240U));
    EXPECT_THAT(std::span(image.pixels).subspan(std::size_t{120 * 320 + 160} * 4, 4),
                testing::ElementsAre(255, 0, 0, 255));
}

TEST_F(Program, TheMixIsExactlyAsLongAsTheRunAndNeedsNoVulkan) {
    add_a_hum();
    // At that length a frame is 49.7 samples.
    std::vector<std::string> options{"--headless", "--frames", "1000", "--dt", "0.00103542"};
    Child plain = run(options);
    const json state = end_of(plain);
    options.insert(options.end(), {"--audio-out", at("mix.wav")});
    Child recorded = run(options, {"VK_DRIVER_FILES=" + at("absent.json")});
    EXPECT_EQ(end_of(recorded), state);

    const std::string mix = scratch.read("mix.wav");
    ASSERT_EQ(mix.size(), 44 + 4 * 49'700U);
    std::int16_t last[2];
    std::memcpy(last, &mix[mix.size() - sizeof last], sizeof last);
    EXPECT_NEAR(last[0], 4096, 10);
    EXPECT_NEAR(last[1], 8192, 20);
    Child inspected({ORRERY_PROGRAM, "inspect", at("mix.wav")});
    ASSERT_EQ(inspected.wait(), 0);
    const json facts = json::parse(inspected.output());
    EXPECT_EQ(json::array({facts["rate"], facts["channels"], facts["frames"]}), json::array({48'000, 2, 49'700}));

    Child piped({ORRERY_PROGRAM, "run", scratch.path, "--headless", "--frames", "1000", "--dt", "0.00103542",
                 "--threads", "3", "--audio-out", "-"});
    EXPECT_EQ(piped.wait(), 0);
    EXPECT_TRUE(piped.output() == mix);
}

TEST_F(Program, AMixThatCannotBeMadeIsRefusedBeforeTheRun) {
    add_a_hum();
    const auto refused = [&](const char* program, const char* dt, const std::string& file, int status,
                             const char* cause) {
        Child game({program, "run", scratch.path, "--headless", "--frames", "1", "--dt", dt, "--audio-out", file});
        EXPECT_EQ(game.wait(), status);
        EXPECT_THAT(game.output(), HasSubstr(cause));
    };
    refused(ORRERY_SERVER, "1", at("mix.wav"), 2, "--audio-out: this program is built without a sound library");
    refused(ORRERY_PROGRAM, "1e9", at("mix.wav"), 2, "the limit of a WAV file");
    refused(ORRERY_PROGRAM, "1", at("mix.ogg"), 2, "ends in .wav");
    refused(ORRERY_PROGRAM, "1", at("hum.wav"), 2, "would replace a file of the game");
    refused(ORRERY_PROGRAM, "1", at("absent/mix.wav"), 1, "cannot write it");
    EXPECT_FALSE(std::filesystem::exists(at("mix.wav")));
}

TEST_F(Program, ACutOffClipFailsARunAndACheckOnTheServerToo) {
    add_a_hum();
    scratch.write("hum.wav", scratch.read("hum.wav").substr(0, 90));
    for (const char* program : {ORRERY_PROGRAM, ORRERY_SERVER}) {
        Child game({program, "run", scratch.path, "--headless", "--frames", "0"}),
            check({program, "check", scratch.path});
        for (Child* each : {&game, &check}) {
            EXPECT_EQ(each->wait(), 1);
            EXPECT_THAT(each->output(), testing::ContainsRegex("hum.wav: .*byte 90: the file is cut off"));
        }
        EXPECT_THAT(check.output(), HasSubstr("1 error, 0 warnings"));
    }
}

TEST_F(ProgramInAWindow, WithNoSoundDeviceItWarnsOnceAndRecordsTheSameMix) {
    add_a_hum();
    const auto recording = [&](const char* name) {
        return std::vector<std::string>{"--frames", "9", "--dt", "0.02", "--size", "64x48", "--audio-out", at(name)};
    };
    Child heard = run(recording("heard.wav"));
    const json state = end_of(heard);
    // With no configuration ALSA knows no device, and says so at length.
    Child silent = run(recording("silent.wav"), {"ALSOFT_DRIVERS=alsa", "ALSA_CONFIG_PATH=" + at("absent.conf")});
    EXPECT_EQ(silent.wait(), 0);
    EXPECT_EQ(silent.output(), "warning: there is no sound device, so the game runs silently\n");
    EXPECT_EQ(json::parse(scratch.read("dump.json")), state);
    EXPECT_EQ(scratch.read("heard.wav").size(), 44 + 4 * 9 * 960U);
    EXPECT_TRUE(scratch.read("heard.wav") == scratch.read("silent.wav"));
}

// OpenAL's `wave` driver is a device that plays into a file, in real time.
TEST_F(ProgramInAWindow, ItsSoundsReachTheDevice) {
    add_a_hum();
    scratch.write("openal.conf", "[general]\nchannels=stereo\nsample-type=float32\n[wave]\nfile=" + at("device.wav"));
    Child game = run({"--size", "64x48"}, {"ALSOFT_DRIVERS=wave", "ALSOFT_CONF=" + at("openal.conf")});
    EXPECT_TRUE(eventually([&] {
        const std::string played = scratch.read("device.wav");
        const std::size_t data = played.find("data"); // the samples follow it and its size
        if (data == std::string::npos || played.size() < data + 16) return false;
        float last[2];
        std::memcpy(last, &played[played.size() - (played.size() - data) % sizeof last - sizeof last], sizeof last);
        return std::abs(last[0] - 0.125F) < 0.001F && std::abs(last[1] - 0.25F) < 0.001F;
    }));
    game.signal(SIGTERM);
    end_of(game);
}

TEST_F(Program, TheServerLinksNoLibraryForAWindowAPictureOrSound) {
    Child full({"ldd", ORRERY_PROGRAM}), server({"ldd", ORRERY_SERVER});
    ASSERT_EQ(full.wait(), 0);
    ASSERT_EQ(server.wait(), 0);
    for (const char* library :
         {"libglfw", "libvulkan", "libshaderc", "libfreetype", "libharfbuzz", "libopenal", "libsndfile"}) {
        EXPECT_THAT(full.output(), HasSubstr(library));
        EXPECT_THAT(server.output(), Not(HasSubstr(library)));
    }
}
