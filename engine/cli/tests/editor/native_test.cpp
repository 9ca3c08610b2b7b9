// What only the editor's own program has: native packages, and a device for sound.
#include "driven_editor.hpp"

#include <gmock/gmock.h>

#include <cstring>

namespace {

namespace fs = std::filesystem;

class EditorProgram : public testing::Test {
protected:
    void SetUp() override {
        if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not installed";
    }

    Scratch game;
};

TEST_F(EditorProgram, APackagesSystemIsSteppedAndANewBuildOfItIsToldOf) {
    fs::copy(ORRERY_SHOOTER "/packages/flock", game.path / "flock", fs::copy_options::recursive);
    game.write("project.json", R"({"default_scene": "main.scene", "packages": ["flock"]})");
    game.write("main.scene", R"({"version": 2, "entities": [{"name": "Lamp", "components": {"transform": {}}},
        {"name": "Moth", "components": {"transform": {"position": [90, 0]}, "velocity": {}, "boid": {"target": "Lamp"}}}]})");
    DrivenEditor editor(game.path);
    editor.click("tree/Moth");
    EXPECT_TRUE(editor.shows("field/boid.speed"));
    editor.press("F9");
    editor.right_click("field/velocity.x/title");
    EXPECT_EQ(editor.shown_after("last_writer/"), "Changed in frame 1 by Flock");
    editor.press("Escape");
    editor.press("F8");
    EXPECT_EQ(editor.shown_after("console/flock.so"), "");

    for (const auto& file : fs::recursive_directory_iterator(game.path))
        if (file.path().extension() == ".so") fs::last_write_time(file, file.last_write_time() + std::chrono::hours(1));
    editor.press("F9");
    EXPECT_THAT(editor.shown_after("console/flock.so"), testing::HasSubstr("built again"));
    editor.close();
    EXPECT_EQ(editor.program().wait(), 0) << editor.program().output();
}

// OpenAL's `wave` driver is a device that plays into a file.
TEST_F(EditorProgram, AGameIsHeardWhileItPlaysAndNotWhileItIsPaused) {
    fs::copy(ORRERY_SHOOTER "/assets/sounds/music.ogg", game.path);
    game.write("main.scene", R"({"entities": [{"components": {"audio_source":
        {"clip_id": "music.ogg", "auto_play": true, "looping": true}}}]})");
    const Scratch device;
    const fs::path settings =
        device.write("conf", "[general]\nsample-type=float32\n[wave]\nfile=" + (device.path / "out").string());
    const auto is_loud = [&] {
        const std::string played = device.read("out");
        std::array<float, 8192> last{};
        const std::size_t data = played.find("data"); // the samples follow it and its size
        if (data == std::string::npos || played.size() < data + 16 + sizeof last) return false;
        std::memcpy(last.data(), &played[played.size() - (played.size() - data) % 4 - sizeof last], sizeof last);
        return std::ranges::max(last) > 0.001F;
    };

    DrivenEditor editor(game.path / "main.scene", {"ALSOFT_DRIVERS=wave", "ALSOFT_CONF=" + settings.string()});
    editor.press("F5");
    EXPECT_TRUE(eventually(is_loud));
    editor.press("F7");
    EXPECT_TRUE(eventually([&] { return !is_loud(); }));
    editor.press("F7");
    EXPECT_TRUE(eventually(is_loud));
    editor.close();
    EXPECT_EQ(editor.program().wait(), 0) << editor.program().output();
}

} // namespace
