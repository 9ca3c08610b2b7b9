// From a 2D project's files to its pixels.
#include "scratch.hpp"
#include "test_display.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/builtins.hpp>
#include <orrery/desktop.hpp>
#include <orrery/scene.hpp>

#include <gmock/gmock.h>

#include <format>

namespace orrery {
namespace {

using Rgb = std::array<int, 3>;
constexpr Rgb black{0, 0, 0}, white{255, 255, 255}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

/// A black screen of 64 x 64, whose validation layer must stay silent. quarters.png is red and green over blue and
/// white.
class Scene2D : public testing::Test {
protected:
    Scene2D() {
        setenv("ORRERY_SOFTWARE", "1", 1);
        setenv("ORRERY_VALIDATE", "1", 1);
        folder.write("quarters.png",
                     encode_png({2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}}));
    }

    /// Each is the components of an entity.
    void load(std::initializer_list<std::string_view> entities, std::string_view settings = "") {
        std::string list;
        for (const std::string_view components : entities)
            list += std::format(R"({{"components": {{{}}}}},)", components);
        folder.write("main.scene", std::format(R"({{"entities": [{}]}})", list));
        folder.write("project.json", std::format(R"({{"name": "Flat", "default_scene": "main.scene", "settings":
            {{"width": 64, "height": 64, "background_color": [0, 0, 0, 1], {}}}}})",
                                                 settings));
        const LoadResult result = load_game(app.import(builtins), folder.path);
        EXPECT_TRUE(result);
        for (const Diagnostic& problem : result.diagnostics) warnings.push_back(problem.text());
    }
    void play(std::uint64_t frames = 1) {
        run_headless(app, {.frames = frames});
        picture_ = screenshot(app);
    }
    /// From the middle, with +Y up.
    Rgb at(int x, int y) const {
        const std::uint8_t* const pixel = &picture_.pixels.at(std::size_t{4} * ((31 - y) * 64 + 32 + x));
        return {pixel[0], pixel[1], pixel[2]};
    }

    Scratch folder;
    log::ScopedSink sink{[](log::Level, std::string_view line) { ADD_FAILURE() << line; }};
    App app;
    std::vector<std::string> warnings;

private:
    Image picture_;
};

TEST_F(Scene2D, AnAnimationShowsTheCellsOfItsAtlasInTurn) {
    folder.write("quarters.atlas", R"({"grid": {"size": [1, 1]}})");
    load({R"("sprite": {"texture_id": "quarters.atlas", "size": [20, 20], "anchor": [0, 0]},
             "sprite_animator": {"clips": {"go": {"frames": [2, 1], "fps": 10}}, "playing": "go"})"},
         R"("texture_filter": "linear")");
    play(0);
    EXPECT_EQ(at(19, 19), blue);
    EXPECT_EQ(at(-1, 0), black);
    play(6);
    EXPECT_EQ(at(0, 0), green);
}

TEST_F(Scene2D, TheProjectsFilterBlendsTexelsAndAMaterialsKeepsThemSquare) {
    load({R"("sprite": {"texture_id": "quarters.png", "size": [32, 32], "anchor": [1, 0.5]})",
          R"("sprite": {"texture_id": "quarters.png", "size": [32, 32], "anchor": [0, 0.5]},
             "material": {"filter": "nearest"})"},
         R"("texture_filter": "linear")");
    play();
    EXPECT_THAT(at(-17, 14), testing::ElementsAre(testing::Gt(150), testing::Gt(150), 0));
    EXPECT_EQ(at(15, 14), red);
    EXPECT_EQ(at(16, 14), green);
}

TEST_F(Scene2D, ASpriteShowsWhatATargetsCameraSeesInTheSameFrame) {
    load({R"("sprite": {"texture_id": "map"})",
          R"("transform": {"position": [900, 0]}, "sprite": {"texture_id": "quarters.png", "size": [8, 8]})",
          R"("transform": {"position": [900, 0]},
             "camera": {"target": "map", "viewport_width": 32, "viewport_height": 32, "zoom": 4})"});
    play();
    EXPECT_THAT(warnings, testing::IsEmpty());
    EXPECT_EQ(at(-16, 15), red);
    EXPECT_EQ(at(15, 15), green);
    EXPECT_EQ(at(-1, -1), blue);
    EXPECT_EQ(at(0, -1), white);
    EXPECT_EQ(at(16, -1), black);
}

TEST_F(Scene2D, AMissingTextureWarnsAndShowsChecksUnderAnyTint) {
    load({R"("sprite": {"texture_id": "gone.png"})",
          R"("sprite": {"texture_id": "gone.png", "color": [0, 1, 0], "anchor": [0.5, 1]})"});
    play();
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("gone.png")));
    EXPECT_EQ(at(-30, 30), (Rgb{255, 0, 255}));
    EXPECT_EQ(at(-10, 30), (Rgb{192, 192, 192}));
    EXPECT_EQ(at(-10, -2), (Rgb{0, 192, 0}));
}

TEST_F(Scene2D, ATweenOfOpacityFadesAMap) {
    load({R"("tilemap": {"tilesets": [{}], "layers": [{"width": 1, "tiles": [1]}]},
             "tween": {"target": "Opacity", "from": 0.2, "to": 0.2})"});
    play();
    EXPECT_NEAR(at(8, -8)[0], 124, 1);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Scene2D, LightsTurnWithTheirEntityAndSpareWhatIsUnlit) {
    load({R"("sprite": {"size": [64, 64]})", R"("ambient_light": {"color": [0, 0, 1], "intensity": 1})",
          R"("transform": {"rotation": 1.5708}, "spot_light": {"color": [1, 0, 0], "falloff": 0, "angle": 0.5})",
          R"("transform": {"position": [0, 16]}, "light_occluder": {"size": [6, 2]})",
          R"("transform": {"position": [0, -20]}, "sprite": {"size": [8, 8]}, "unlit": {})"});
    play();
    EXPECT_EQ(at(0, 10), (Rgb{255, 0, 255}));
    EXPECT_EQ(at(10, 0), blue);
    EXPECT_EQ(at(0, 28), blue);
    EXPECT_EQ(at(0, -20), white);
}

TEST_F(Scene2D, AWindowShowsALitTargetInBlocks) {
    if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
    const TestDisplay display;
    load({R"("camera": {"viewport_width": 32, "viewport_height": 32, "pixel_size": 2})",
          R"("sprite": {"texture_id": "map", "size": [16, 16]}, "unlit": {})",
          R"("transform": {"position": [900, 0]}, "sprite": {}, "point_light": {"color": [1, 0, 0], "falloff": 0},
             "camera": {"target": "map", "viewport_width": 8, "viewport_height": 8})"});
    bool seen = false;
    const auto until_seen = [&](std::uint64_t done) {
        const auto is_red = [](Shown::Pixel pixel) { return pixel.red == 255 && pixel.blue == 0; };
        seen = done > 4 && display.look_at(display.find("Flat")).count(is_red) == 32 * 32;
        return !seen && done < 1000;
    };
    run_windowed(app, {.keep_going = until_seen});
    EXPECT_TRUE(seen);
}

} // namespace
} // namespace orrery
