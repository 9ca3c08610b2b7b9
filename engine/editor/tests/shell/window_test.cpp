#include "scratch.hpp"
#include "test_display.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <format>

namespace {

using testing::HasSubstr;
using testing::Not;

class EditorWindow : public testing::Test {
protected:
    struct Place {
        int left = 0, top = 0, width = 0, height = 0;
    };

    void SetUp() override {
        if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
        display.emplace();
        folder.write("game/main.scene", R"({"entities": [{"name": "Red", "components": {"transform": {},
            "sprite": {"size": [200, 200], "color": "#ff0000"}, "script": {"source_path": "hop.lua"}}}]})");
        folder.write("game/hop.lua", R"(function update(entity)
            if Input.is_key_pressed("MouseLeft") then
                Transform.set_position(entity, Input.get_mouse_world_position())
            end
        end)");
    }

    void start() {
        std::filesystem::remove(folder.path / "marks");
        const std::string home = folder.path.string();
        editor.emplace(std::vector<std::string>{ORRERY_PROGRAM, "edit", home + "/game/main.scene"},
                       std::vector<std::string>{"ORRERY_SOFTWARE=1", "ORRERY_VALIDATE=1", "XDG_CONFIG_HOME=" + home,
                                                "XDG_STATE_HOME=" + home, "XDG_DATA_HOME=" + home,
                                                "ORRERY_EDITOR_MARKS=" + home + "/marks"});
        place("idle");
        window = display->find("main.scene - Orrery");
        display->xdotool(std::format("windowmove {} 0 0", window));
        display->focus(window);
    }

    /// Waits for the mark.
    Place place(const std::string& name) {
        Place found;
        const auto read = [&] {
            std::istringstream lines(folder.read("marks"));
            for (std::string rest; std::getline(lines >> found.left >> found.top >> found.width >> found.height, rest);)
                if (rest == ' ' + name) return true;
            return editor->status().has_value();
        };
        if (!eventually(read) || editor->status()) throw std::runtime_error("no " + name + ": " + editor->output());
        return found;
    }
    void click(const std::string& name) {
        const Place at = place(name);
        display->xdotool(std::format("mousemove {} {} click 1", at.left + at.width / 2, at.top + at.height / 2));
    }
    bool turns_red(int x, int y) {
        return eventually([&] {
            const Shown shown = display->look_at(window);
            if (x >= shown.width || y >= shown.height) return false;
            const Shown::Pixel pixel = shown.pixels[static_cast<std::size_t>(y) * shown.width + x];
            return pixel.red > 190 && pixel.green < 60 && pixel.blue < 60;
        });
    }

    Scratch folder;
    std::optional<TestDisplay> display;
    std::optional<Child> editor;
    TestDisplay::Id window = 0;
};

TEST_F(EditorWindow, ThePictureIsInTheViewportAndAGameGetsTheMouseWhereItPoints) {
    start();
    Place view = place("viewport");
    EXPECT_TRUE(turns_red(view.left + view.width / 2 + 5, view.top + view.height / 2 + 5));

    display->xdotool("key F5");
    ASSERT_TRUE(eventually([&] { return place("viewport").height != view.height; }));
    view = place("viewport");
    const int x = view.left + view.width / 5, y = view.top + view.height / 4;
    display->xdotool(std::format("mousemove {} {} mousedown 1", x, y));
    EXPECT_TRUE(turns_red(x, y));
    display->xdotool("mouseup 1");

    EXPECT_THAT(folder.read("marks"), Not(HasSubstr(" status/message"))) << "Vulkan's validation writes to the console";
    display->ask_to_close(window);
    EXPECT_EQ(editor->wait(), 0);
    EXPECT_EQ(editor->output(), "");
    EXPECT_THAT(folder.read("orrery/editor.json"), HasSubstr("main.scene"));
}

TEST_F(EditorWindow, ClosingAsksAndASignalLosesNothing) {
    start();
    click("tree/Red");
    place("inspector/name");
    display->xdotool("key ctrl+d");
    ASSERT_TRUE(eventually([&] { return display->find("main.scene* - Orrery") != 0; }));
    display->ask_to_close(window);
    place("dialog/Discard");
    editor->signal(SIGTERM);
    EXPECT_EQ(editor->wait(), 0);
    start();
    EXPECT_GT(place("dialog/Restore").width, 0);
    display->ask_to_close(window);
    EXPECT_EQ(editor->wait(), 0);
}

TEST_F(EditorWindow, ADisplayOfTwiceTheDensityGetsControlsOfTwiceTheSize) {
    display->set_dots_per_inch(192);
    start();
    EXPECT_EQ(place("toolbar/save").height, 2 * 23);
    display->ask_to_close(window);
    EXPECT_EQ(editor->wait(), 0);
}

TEST(EditCommand, WithNoDisplayItSaysSo) {
    const Scratch folder;
    Child editor({ORRERY_PROGRAM, "edit", "--", "-new"},
                 {"DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME=" + folder.path.string()});
    EXPECT_EQ(editor.wait(), 1);
    EXPECT_THAT(editor.output(), HasSubstr("orrery: error: cannot open a window: there is no display"));
}

TEST(EditCommand, OnlyTheEditorsOwnProgramLinksItsLibrary) {
    const std::string program = ORRERY_PROGRAM;
    for (const std::string ending : {"", "-server", "-editor"}) {
        Child listing({"ldd", program + ending});
        ASSERT_EQ(listing.wait(), 0);
        EXPECT_EQ(listing.output().contains("libimgui"), ending == "-editor") << ending;
    }
}

} // namespace
