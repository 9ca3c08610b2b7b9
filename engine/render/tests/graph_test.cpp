// Materials from their files to the screen.
#include "flat_picture.hpp"
#include "scratch.hpp"

#include <orrery/app.hpp>
#include <orrery/components/material.hpp>
#include <orrery/scene.hpp>
#include <orrery/view_2d.hpp>

#include <format>

namespace orrery::testing {
namespace {

struct Case {
    /// Gives three numbers.
    std::string node;
    Vec3 expected;
};

class Graphs : public FlatTest {
protected:
    Graphs() {
        setenv("XDG_CACHE_HOME", files.path.c_str(), 1);
        files.write("project.json", R"({"settings": {"width": 64, "height": 64, "background_color": [0, 0, 0]}})");
        files.write("quarters.png", encode_png(*quarters()));
        app.import(view_2d);
    }

    void write_graph(const std::string& output, const std::string& others = {}) const {
        files.write("g.material", R"({"nodes": {)" + others + R"("out": {"type": "output", )" + output + "}}}");
    }
    /// A sprite as high as the screen.
    void add_sprite(int x, int width, const std::string& material, const std::string& fields = {}) {
        entities_ += std::format(R"({{"components": {{"transform": {{"position": [{}, 0]}},
            "sprite": {{"size": [{}, 64], {}}}, "material": {{{}}}}}}},)",
                                 x, width, fields, material);
    }
    void add_entity(const std::string& components) { entities_ += R"({"components": {)" + components + "}},"; }
    void start() {
        const LoadResult loaded = load_game(app, files.write("main.scene", R"({"entities": [)" + entities_ + "]}"));
        for (const Diagnostic& problem : loaded.diagnostics) problem.log();
        ASSERT_TRUE(loaded);
    }
    Picture show(double dt = 0) {
        app.world().progress(dt);
        packet = app.world().resource<FramePacket>();
        return look();
    }

    /// All in one shader, a column each. Through the parameter `p`, the driver cannot work them out beforehand.
    void expect_values(const std::vector<Case>& cases) {
        ASSERT_LE(cases.size(), 64U);
        std::string nodes = R"("p": {"type": "parameter", "default": [-0.75, 0.25, 1.5]},
                               "c0": {"type": "constant", "value": 0},)";
        for (std::size_t i = 0; i < cases.size(); ++i)
            nodes += std::format(
                R"("c{}": {{"type": "mix", "a": "c{}", "b": {{"type": "clamp", "x": {}, "min": -2, "max": 2}},
                "t": {{"type": "step", "edge": {}, "x": "world_position.x"}}}},)",
                i + 1, i, cases[i].node, static_cast<int>(i) - 32);
        write_graph(
            std::format(R"("color": {{"type": "remap", "x": "c{}", "from_min": -2, "from_max": 2}})", cases.size()),
            nodes);
        add_sprite(0, 64, graph, R"("texture_id": "quarters.png", "color": [0.5, 0.25, 1])");
        start();
        show(0.75);
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const Vec3 level = cases[i].expected / 4.F + 0.5F;
            EXPECT_THAT(at(static_cast<int>(i) - 32, 1), about(shown(level.x, level.y, level.z), 1)) << cases[i].node;
        }
    }

    static inline const std::string graph = R"("material_id": "g.material")";
    Scratch files;
    App app;

private:
    std::string entities_;
};

Case unary(std::string_view type, Vec3 expected) {
    return {std::format(R"({{"type": "{}", "x": "p"}})", type), expected};
}

Case binary(std::string_view type, std::string_view b, Vec3 expected) {
    return {std::format(R"({{"type": "{}", "a": "p", "b": {}}})", type, b), expected};
}

TEST_F(Graphs, EachNodeOfArithmeticGivesItsValue) {
    expect_values({
        {R"("p")", {-0.75, 0.25, 1.5}},
        {R"({"type": "constant", "value": [1, -1, 0]})", {1, -1, 0}},
        binary("add", "[1, 0.5, -1]", {0.25, 0.75, 0.5}),
        binary("subtract", "0.5", {-1.25, -0.25, 1}),
        binary("multiply", "[2, -2, 0.5]", {-1.5, -0.5, 0.75}),
        binary("divide", "[0.5, 0, -2]", {-1.5, 0, -0.75}),
        binary("modulo", "[1, 0, 0.8]", {0.25, 0, 0.7}),
        binary("power", "[3, 0.5, -1]", {-0.421875, 0.5, 0.6667}),
        binary("min", "0.5", {-0.75, 0.25, 0.5}),
        binary("max", "0.5", {0.5, 0.5, 1.5}),
        binary("dot", "[1, 2, 0.5]", Vec3(0.5)),
        binary("distance", "[-0.75, 0.85, 0.7]", Vec3(1)),
        unary("abs", {0.75, 0.25, 1.5}),
        unary("negate", {0.75, -0.25, -1.5}),
        unary("one_minus", {1.75, 0.75, -0.5}),
        unary("sign", {-1, 1, 1}),
        unary("floor", {-1, 0, 1}),
        unary("ceil", {0, 1, 2}),
        unary("round", {-1, 0, 2}),
        unary("fract", {0.25, 0.25, 0.5}),
        unary("sqrt", {0, 0.5, 1.2247}),
        unary("sin", {-0.6816, 0.2474, 0.9975}),
        unary("cos", {0.7317, 0.9689, 0.0707}),
        unary("clamp", {0, 0.25, 1}),
        unary("smoothstep", {0, 0.15625, 1}),
        unary("length", Vec3(1.6956F)),
        unary("normalize", {-0.4423, 0.1474, 0.8847}),
        {R"({"type": "length", "x": "p.x"})", Vec3(0.75)},
        {R"({"type": "atan2", "y": "p", "x": [0.75, 0, 1.5]})", {-0.7854, 1.5708, 0.7854}},
        {R"({"type": "mix", "a": "p", "b": 1, "t": [0, 0.5, 1]})", {-0.75, 0.625, 1}},
        {R"({"type": "step", "edge": 0.25, "x": "p"})", {0, 1, 1}},
        {R"({"type": "smoothstep", "from": [0, 1, 1], "to": [0, 0, 1], "x": "p"})", {0, 0.84375, 1}},
        {R"({"type": "remap", "x": "p", "from_min": -1, "to_min": 1, "to_max": 0})", {0.875, 0.375, -0.25}},
        {R"({"type": "luminance", "color": "p"})", Vec3(0.1277F)},
        {R"([{"type": "rotate", "uv": "p.yz", "angle": 1.5708}, 0])", {-0.5, 0.25, 0}},
        {R"({"type": "split", "x": "p", "channels": "bgg"})", {1.5, 0.25, 0.25}},
        {R"({"type": "combine", "parts": [-1, "p.zx"]})", {-1, 1.5, -0.75}},
    });
}

TEST_F(Graphs, EachNodeOfInputGivesItsValue) {
    // The row that is read is 30.5 pixels from the top, and the columns begin at the left edge.
    expect_values({
        {R"(["uv", 0])", {0.5 / 64, 30.5 / 64, 0}},
        {R"(["local_uv", 0])", {1.5 / 64, 30.5 / 64, 0}},
        {R"(["screen_uv", 0])", {2.5 / 64, 30.5 / 64, 0}},
        {R"([{"type": "add", "a": "world_position", "b": [28, 0]}, 0])", {-0.5, 1.5, 0}},
        {R"("time")", Vec3(0.75)},
        {R"("tint.rgb")", {0.5, 0.25, 1}},
        {R"("sprite.rgb")", {0.5, 0, 0}},
        {R"("texture.rgb")", {1, 0, 0}},
        {R"({"type": "split", "channels": "rgb", "x": {"type": "texture", "uv": [0.25, 0.75]}})", {0, 0, 1}},
        {R"({"type": "split", "channels": "rgb", "x": {"type": "texture", "file": "quarters.png", "uv": [1.75, -0.75]}})",
         {0, 1, 0}},
    });
}

TEST_F(Graphs, NoiseIsSmoothAndVariedAndFollowsItsSeedAndOctaves) {
    write_graph(R"("color": [{"type": "noise", "scale": 4}, {"type": "noise", "scale": 4, "seed": 1},
                             {"type": "noise", "scale": 4, "octaves": 4}])");
    add_sprite(0, 64, graph);
    start();
    const Picture picture = show();
    const auto linear = [&](int x, int y) { return std::pow((picture.at(x, y).r / 255.0 + 0.055) / 1.055, 2.4); };
    for (int y = 0; y < 64; ++y)
        for (int x = 1; x < 64; ++x) ASSERT_NEAR(linear(x, y), linear(x - 1, y), 1.5 / 16 + 0.01);
    EXPECT_GT(picture.count([](Rgb pixel) { return pixel.r < srgb(0.3); }), 100);
    EXPECT_GT(picture.count([](Rgb pixel) { return pixel.r > srgb(0.7); }), 100);
    EXPECT_GT(picture.count([](Rgb pixel) { return std::abs(pixel.r - pixel.g) > 4; }), 3000);
    EXPECT_GT(picture.count([](Rgb pixel) { return std::abs(pixel.r - pixel.b) > 4; }), 2000);
    EXPECT_EQ(show(1).pixels_unlike(picture, 0), 0);
}

TEST_F(Graphs, EachSpriteHasItsOwnUniformsAndAnEditShowsAtOnce) {
    files.write("grey.png", encode_png(*image(1, {188, 188, 188, 255})));
    write_graph(
        R"("color": {"type": "multiply", "a": "ink", "b": {"type": "texture", "name": "mask", "file": "quarters.png",
                             "uv": 0.75}}, "alpha": {"type": "parameter", "name": "cover", "default": 1})",
        R"("ink": {"type": "parameter", "default": "#f00"},)");
    add_sprite(-24, 16, graph);
    add_sprite(-8, 16, graph + R"(, "uniforms": {"ink": {"Color": [0, 1, 0]}})");
    add_sprite(8, 16, graph + R"(, "uniforms": {"cover": {"Float": 0.25}})");
    add_sprite(24, 16, graph + R"(, "uniforms": {"mask": {"Texture": "grey.png"}})");
    start();
    show();
    EXPECT_EQ(at(-24, 0), red);
    EXPECT_EQ(at(-8, 0), green);
    EXPECT_THAT(at(8, 0), about(shown(0.25, 0, 0), 1));
    EXPECT_THAT(at(24, 0), about(Rgb{188, 0, 0}, 1));
    for (Material2D& material : app.world().query<Material2D>()) material.uniforms = {{"ink", Vec3(0, 0, 1)}};
    EXPECT_EQ(show().count(blue), 64 * 64);
}

TEST_F(Graphs, TimeIsTheGamesAndStandsStillInAPause) {
    write_graph(R"("color": "time")");
    add_sprite(0, 64, graph);
    start();
    EXPECT_EQ(show(0.25).count(grey(0.25), 1), 64 * 64);
    EXPECT_EQ(show(0.25).count(grey(0.5), 1), 64 * 64);
    app.world().resource<TimeSettings>().paused = true;
    EXPECT_EQ(show(0.25).count(grey(0.5), 1), 64 * 64);
}

TEST_F(Graphs, AllMaterialsButUnlitAreLit) {
    write_graph(R"("color": "sprite")");
    add_entity(R"("ambient_light": {"intensity": 0.25})");
    add_sprite(-24, 16, R"("material_id": "default_sprite")");
    add_sprite(-8, 16, R"("material_id": "lit_sprite")");
    add_sprite(8, 16, graph);
    add_sprite(24, 16, R"("material_id": "unlit")");
    start();
    EXPECT_EQ(show().count(grey(0.25), 1), 48 * 64);
    EXPECT_EQ(at(24, 0), white);
}

TEST_F(Graphs, ABlendModeAppliesToAGraphsColour) {
    write_graph(R"("color": [0, 1, 0], "alpha": 0.5)");
    add_sprite(0, 64, "", R"("color": [1, 0, 0], "z_order": -1)");
    add_sprite(-16, 32, graph);
    add_sprite(16, 32, graph + R"(, "blend_mode": "Additive")");
    start();
    show();
    EXPECT_THAT(at(-16, 0), about(shown(0.5, 0.5, 0), 1));
    EXPECT_THAT(at(16, 0), about(shown(1, 0.5, 0), 1));
}

TEST_F(Graphs, OneThatIsMissingOrWrongIsReportedOnceAndShowsThePlaceholder) {
    const LogLines log;
    write_graph(R"("color": "out")");
    add_sprite(-16, 32, graph);
    add_sprite(16, 32, R"("material_id": "absent.material")");
    start();
    show();
    const Picture picture = show();
    EXPECT_EQ(picture.count(white), 0);
    EXPECT_GT(picture.count([](Rgb pixel) { return pixel.r > 200 && pixel.b > 200; }), 1000);
    EXPECT_THAT(log.lines, ::testing::UnorderedElementsAre(HasSubstr("g.material:1:47: the nodes form a cycle"),
                                                           HasSubstr("no material \"absent.material\"")));
}

} // namespace
} // namespace orrery::testing
