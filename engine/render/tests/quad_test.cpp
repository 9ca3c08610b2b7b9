#include "flat_picture.hpp"

#include <orrery/assets/material_graph.hpp>

#include <numbers>
#include <random>

namespace orrery::testing {
namespace {

using Quads = FlatTest;
using Views = FlatTest;
using Fill = Paint::Fill;

TEST_F(Quads, EveryTexelReachesTheScreenUnchangedAndUpright) {
    std::vector<std::uint8_t> pixels;
    for (int i = 0; i < 256; ++i)
        for (const int level : {i, 255 - i, i * 101 % 256, 255}) pixels.push_back(static_cast<std::uint8_t>(level));
    put(box({-16, 0}, {16, 16}, {}, paint(image(16, pixels), true)));
    put(box({16, 0}, {16, 16}, {}, paint(image(16, pixels), false)));
    look();
    for (const int left : {-24, 8})
        for (int i = 0; i < 256; ++i)
            ASSERT_EQ(at(left + i % 16, 7 - i / 16), (Rgb{i, 255 - i, i * 101 % 256})) << left;
}

TEST_F(Quads, ACallTakesEightPaintsOfAnyFill) {
    for (std::uint8_t i = 0; i < 14; ++i)
        put(box({4 * i - 30, 2}, {4, 4}, {},
                paint(image(1, {0, 0, static_cast<std::uint8_t>(10 * i), 255}), i % 2 == 0)));
    put(box({-16, 16}, {8, 8}, {1, 0, 0}));
    put(box({16, 16}, {8, 8}, {0, 1, 0}, paint({.fill = Fill::Disc})));
    look();
    for (int i = 0; i < 14; ++i) EXPECT_EQ(at(4 * i - 30, 2), (Rgb{0, 0, 10 * i}));
    EXPECT_EQ(at(-20, 12), red);
    EXPECT_EQ(at(16, 16), green);
    EXPECT_EQ(at(12, 12), black);
    EXPECT_EQ(renderer().stats().quad_draw_calls, 2);
    EXPECT_EQ(renderer().stats().quads, 16);
}

TEST_F(Quads, EachBlendModeHonoursOpacity) {
    packet.background = {0.5F, 0.25F, 0.1F};
    const std::array<std::pair<BlendMode, Rgb>, 5> cases{{{BlendMode::Alpha, shown(0.45, 0.525, 0.05)},
                                                          {BlendMode::Additive, shown(0.7, 0.65, 0.1)},
                                                          {BlendMode::Multiply, shown(0.35, 0.225, 0.05)},
                                                          {BlendMode::Screen, shown(0.6, 0.55, 0.1)},
                                                          {BlendMode::PremultipliedAlpha, shown(0.65, 0.925, 0.05)}}};
    const auto half_clear = image(1, {170, 231, 0, 128});
    for (int i = 0; i < 5; ++i) {
        const BlendMode blend = cases.at(i).first;
        put(box({8 * i - 16, 8}, {4, 4}, {0.4F, 0.8F, 0, 0.5F}, paint({.blend = blend})));
        put(box({8 * i - 16, 0}, {4, 4}, {}, paint({.fill = Fill::Image, .image = half_clear, .blend = blend})));
        put(box({8 * i - 16, -8}, {8, 8}, {}, paint({.fill = Fill::Disc, .blend = blend})));
    }
    look();
    for (int i = 0; i < 5; ++i) {
        EXPECT_THAT(at(8 * i - 16, 8), about(cases.at(i).second, 1)) << i;
        EXPECT_THAT(at(8 * i - 16, 0), about(cases.at(i).second, 2)) << i;
        EXPECT_THAT(at(8 * i - 20, -12), about(shown(0.5, 0.25, 0.1), 1)) << i;
    }
}

TEST_F(Quads, NearestKeepsTexelsSquareAndLinearBlendsThem) {
    const auto ramp = image(2, {0, 0, 0, 255, 255, 255, 255, 255});
    put(box({0, 8}, {32, 8}, {}, paint(ramp, true)));
    put(box({0, -8}, {32, 8}, {}, paint(ramp, false)));
    look();
    EXPECT_EQ(at(-1, 8), black);
    EXPECT_EQ(at(0, 8), white);
    for (int x = -8; x < 8; ++x) EXPECT_THAT(at(x, -8), about(grey((x + 8.5) / 16), 1));
}

TEST_F(Quads, AClearTexelLendsNoColour) {
    packet.background = {1, 1, 1};
    put(box({0, 0}, {60, 60}, {}, paint(image(2, {255, 255, 255, 255, 0, 0, 0, 0}), false)));
    EXPECT_EQ(look().count(white, 1), 64 * 64);
}

TEST_F(Quads, AShrunkImageIsAveragedWhenLinear) {
    std::vector<std::uint8_t> stripes;
    for (int i = 0; i < 64 * 64; ++i) {
        stripes.insert(stripes.end(), 3, i % 4 == 0 ? 255 : 0);
        stripes.push_back(255);
    }
    Quad part = box({-16, 0}, {4, 4}, {}, paint(image(64, stripes), false));
    part.uv = {0.5F, 0, 1, 0.5F};
    put(part);
    put(box({16, 0}, {8, 8}, {}, part.paint));
    EXPECT_EQ(look().count(grey(0.25), 2), 4 * 4 + 8 * 8);
}

TEST_F(Quads, TilesNeitherBleedNorLeaveSeams) {
    std::mt19937 random(6); // NOLINT(bugprone-random-generator-seed): the same in every run
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const std::array paints{paint(quarters(8), true), paint(quarters(8), false), paint(quarters(7), false)};
    for (int round = 0; round < 60; ++round) {
        const bool even = round % 4 == 0;
        const float side = even ? 8 : between(7, 9), far = round % 5 == 0 ? 100'000 : 0;
        view().pixels_per_unit = even ? 1.5F : std::exp2(between(-1.5F, 2));
        view().centre = far + (even ? Vec2(1.F / 3) : Vec2(between(-4, 4), between(-4, 4)));
        view().rotation = round % 4 == 1 ? between(0, 6) : 0;
        view().list.clear();
        for (int y = -24; y < 24; ++y)
            for (int x = -24; x < 24; ++x)
                put({far + Vec2(x, y) * side, {side, 0}, {0, side}, {0.5F, 0, 1, 0.5F}, {}, paints.at(round % 3)});
        ASSERT_EQ(look().count(green), 64 * 64) << round;
    }
}

TEST_F(Quads, HalfClearTilesDoNotOverlap) {
    view().centre = {0.5F, 0.5F};
    const PaintId glass = paint(image(1, {255, 255, 255, 128}), true);
    for (int y = -5; y < 5; ++y)
        for (int x = -5; x < 5; ++x) put(box(Vec2(x, y) * 8.F + 4.F, {8, 8}, {}, glass));
    EXPECT_EQ(look().count(grey(0.5), 1), 64 * 64);
}

TEST_F(Quads, ADiscHasItsAreaAndASmoothEdgeAtAnySize) {
    const PaintId disc = paint({.fill = Fill::Disc});
    for (const Vec2 size : {Vec2(3), Vec2(11), Vec2(60), Vec2(60, 14)}) {
        view().list.clear();
        put(box({0.3F, 0.2F}, size, {}, disc));
        const Picture picture = look();
        double area = 0;
        const int partial = picture.count([&](Rgb pixel) {
            area += pixel.r > 10 ? std::pow((pixel.r / 255.0 + 0.055) / 1.055, 2.4) : 0;
            return pixel.r > 0 && pixel.r < 255;
        });
        EXPECT_NEAR(area, std::numbers::pi / 4 * size.x * size.y, 0.5 + size.x / 20);
        EXPECT_GT(partial, size.x + size.y);
        EXPECT_LT(partial, 2 * (size.x + size.y));
    }
}

TEST_F(Quads, AGraphIsToldWhereItIsAndWhatItHas) {
    const std::filesystem::path cache = std::filesystem::path(::testing::TempDir()) / "orrery_quad_graphs";
    setenv("XDG_CACHE_HOME", cache.c_str(), 1);
    const auto graph = std::make_shared<MaterialGraph>();
    graph->glsl = R"(vec4 surface(Surface s) {
        if (s.local.y < 0.25) return vec4(s.world / 100, s.time, 1);
        if (s.local.y < 0.5) return vec4(s.screen, s.local.x, 1);
        if (s.local.y < 0.75) return parameter(1) * graph_texture(1, vec2(1.25, 0.75));
        return sprite_texture(s.uv) * s.color;
    })";
    flat.time = 0.25;
    view().centre = {50, 20};
    const auto texture = quarters();
    put(box({50, 20}, {32, 32}, {0, 0.5F, 0},
            paint({.fill = Fill::Image,
                   .image = texture,
                   .graph = graph,
                   .parameters = {Vec4(0), Vec4(1, 1, 0.5F, 1)},
                   .graph_textures = {nullptr, texture}})));
    look();
    EXPECT_THAT(at(8, 12), about(shown(0.585, 0.325, 0.25), 1));
    EXPECT_THAT(at(8, 4), about(shown(40.5 / 64, 27.5 / 64, 24.5 / 32), 1));
    EXPECT_THAT(at(8, -4), about(shown(0, 0, 0.5), 1));
    EXPECT_THAT(at(8, -12), about(shown(0, 0.5, 0), 1));
    std::filesystem::remove_all(cache);
}

TEST_F(Quads, NumbersOfAnySizeAreHarmless) {
    for (const float size : {0.F, 1e-30F, 3e38F})
        put({{-size, -size}, {size, 0}, {size, size}, {size, 9, -size, 9}, {0, 0, 0}});
    put(box({0, 0}, {8, 8}, {1e30F, -5, 0, 7}));
    look();
    EXPECT_EQ(at(0, 0), red);
    for (const float number : {0.F, -1.F, 1e-30F, 3e38F}) {
        view().size = Vec2(number);
        add_target("t" + std::to_string(number), {number, 1}).pixel_size = number;
        view().pixel_size = view().pixels_per_unit = number;
        // The view is one unit wide, if it has a width.
        EXPECT_EQ(look().at(0, 0), number > 0 ? red : black);
    }
}

TEST_F(Views, TextIsSharpOffTheGridLitAndInItsPlaceInTheOrder) {
    view().list.add({}, PacketText{.text = "H", .origin = {-12, 20}, .size = 32});
    const Picture on_the_grid = look();
    const int ink = on_the_grid.count(white);
    EXPECT_GT(ink, 60);
    view().centre = {0.3F, -0.4F};
    EXPECT_EQ(look().pixels_unlike(on_the_grid, 1), 0);

    flat.lighting = {.enabled = true, .lights = {{.color = {1, 0, 0}, .falloff = 0}}};
    view().list.add({.z = -1}, box({0, 0}, {80, 80}, {0, 0, 1}, paint({.unlit = true})));
    EXPECT_EQ(look().count(red), ink);
    view().list.add({.z = 1}, box({0, 0}, {80, 80}, {0, 0, 0}));
    EXPECT_EQ(look().count(black), 64 * 64);
    EXPECT_EQ(renderer().stats().quad_draw_calls, 3);
}

TEST_F(Views, TheCameraMovesZoomsAndTurnsAndTheUiStays) {
    view().centre = {100, 50};
    view().pixels_per_unit = 2;
    view().rotation = std::numbers::pi_v<float> / 2;
    put(box({100, 50}, {20, 20}, {}, paint(quarters(), true)));
    flat.ui.add({}, box({16, 16}, {4, 4}, {1, 0, 1}));
    EXPECT_EQ(look().count(black), 64 * 64 - 40 * 40);
    EXPECT_EQ(at(10, 10), red);
    EXPECT_EQ(at(10, -10), green);
    EXPECT_EQ(at(-10, 10), blue);
    EXPECT_EQ(at(16, 16), (Rgb{255, 0, 255}));
}

TEST_F(Views, APictureOfAnotherSizeShowsTheScreenAsLargeAsFits) {
    put(box({0, 0}, {500, 500}, {1, 0, 0}));
    flat.ui.add({}, box({24, 24}, {16, 16}));
    packet.texts = {{.text = " ", .backdrop = {0, 0, 1}}};
    const Picture wide = look({200, 128});
    EXPECT_EQ(wide.count(red), 128 * 128 - 32 * 32);
    EXPECT_EQ(wide.count(white), 32 * 32);
    EXPECT_EQ(at(63, 63), white);
    EXPECT_EQ(wide.at(2, 2), blue);
}

TEST_F(Views, TheyAreDrawnOverTheModels) {
    add_unlit(square(), {.color = {0, 0, 1}});
    put(box({0, 0}, {8, 8}, {1, 0, 0, 0.5F}));
    for (const float pixel_size : {1.F, 4.F}) {
        view().pixel_size = pixel_size;
        look();
        EXPECT_THAT(at(0, 0), about(shown(0.5, 0, 0.5), 1));
        EXPECT_EQ(at(8, 8), blue);
    }
}

TEST_F(Views, PixelSizeDrawsTheViewInBlocksAndTheUiFinely) {
    view().pixel_size = 4;
    put(box({0, 0}, {50, 50}, {1, 0, 0}, paint({.fill = Fill::Disc})));
    for (const int scale : {1, 2}) {
        const auto side = static_cast<std::uint32_t>(64 * scale);
        const Picture picture = look({side, side});
        const int block = 4 * scale;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                ASSERT_EQ(picture.at(x, y), picture.at(x - x % block, y - y % block));
        EXPECT_EQ(at(20 * scale, 0).r > 200, true);
        EXPECT_EQ(at(28 * scale, 0), black);
    }
    flat.ui.add({}, box({0.5F, 0.5F}, {1, 1}));
    EXPECT_EQ(look().count(white), 1);
}

TEST_F(Views, ATargetShowsWhatItsViewDrewOverTheBackground) {
    packet.background = {1, 1, 0};
    View2D& map = add_target("map", {32, 16});
    map.centre = {500, 0};
    map.list.add({}, box({500, 0}, {16, 16}, {}, paint(quarters(), true)));
    put(box({0, 0}, {64, 64}, {0, 0, 0}));
    put(box({0, 0}, {64, 32}, {}, paint({.fill = Fill::Target, .target = "map"})));
    put(box({0, 0}, {64, 64}, {}, paint({.fill = Fill::Target, .target = "no such"})));
    for (const float pixel_size : {1.F, 4.F}) {
        flat.views[0].pixel_size = pixel_size;
        look();
        EXPECT_EQ(at(-8, 8), red);
        EXPECT_EQ(at(8, -8), white);
        EXPECT_EQ(at(24, 0), (Rgb{255, 255, 0}));
        EXPECT_EQ(at(0, 24), black);
    }
}

TEST_F(Views, ATargetThatIsDrawnLaterOrShowsItselfIsAFrameOld) {
    const PaintId late = paint({.fill = Fill::Target, .target = "late"});
    add_target("early", {8, 8}).list.add({}, box({0, 0}, {8, 8}, {}, late));
    View2D& trail = add_target("late", {8, 8});
    trail.list.add({}, box({1, 0}, {8, 8}, {}, late));
    trail.list.add({}, box({-3.5F, 0}, {1, 8}, {1, 0, 0}));
    put(box({-16, 0}, {8, 8}, {0, 0, 0}));
    put(box({-16, 0}, {8, 8}, {}, paint({.fill = Fill::Target, .target = "early"})));
    for (int frame = 0; frame < 4; ++frame) EXPECT_EQ(look().count(red), 8 * frame);
    flat.views[1].size = {16, 16};
    EXPECT_EQ(look().count(red), 8 * 4);
    flat.views.erase(flat.views.begin() + 1);
    EXPECT_EQ(look().count(red), 0);
}

TEST_F(Views, APictureThatIsDrawnInTilesShowsNoJoin) {
    resize({4206, 12});
    add_target("t", {2, 2}).list.add({}, box({0, 0}, {2, 2}, {}, paint(quarters(), true)));
    put(box({3, 0}, {24, 12}, {}, paint({.fill = Fill::Target, .target = "t"})));
    for (const float pixel_size : {1.F, 6.F}) {
        view().pixel_size = pixel_size;
        const Picture picture = look();
        for (const Rgb color : {red, green, blue, white}) EXPECT_EQ(picture.count(color), 12 * 6);
        EXPECT_EQ(at(2, 0), red);
        EXPECT_EQ(at(3, 0), green);
    }
}

} // namespace
} // namespace orrery::testing
