#include "flat_stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <climits>
#include <numbers>
#include <random>
#include <ranges>

using namespace orrery;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

struct Sprites : FlatStage {
    Sprites() { add_image("sheet.png", 40, 20); }

    /// The quad of a sprite that is alone for a frame.
    template <class... More>
    Quad alone(const Sprite& sprite, const More&... more) {
        const Entity entity = world.spawn(sprite, more...);
        play();
        world.despawn(entity);
        return quads().at(0);
    }
    /// Its width tells it from the others.
    static Sprite numbered(int number, int z = 0, bool y_sort = false) {
        return {.size = Vec2(number, 1), .z_order = z, .y_sort = y_sort};
    }
    std::vector<int> numbers() const {
        std::vector<int> all;
        for (const Quad& quad : quads()) all.push_back(static_cast<int>(quad.across.x));
        return all;
    }
    bool is_placeholder(const Quad& quad) {
        return paint_of(quad).image == world.resource<Assets>().placeholder_image();
    }
};

} // namespace

TEST_F(Sprites, TakeTheSizeOfWhatTheyShowAndTurnAboutTheirAnchor) {
    Quad quad = alone({.texture_id = "sheet.png"}, at(100, 50));
    EXPECT_EQ(quad.corner, Vec2(80, 40));
    EXPECT_EQ(quad.across + quad.up, Vec2(40, 20));

    quad =
        alone({.texture_id = "sheet.png", .anchor = {0.5F, 0}, .uv_rect = {0.5F, 0, 1, 0.5F}},
              Transform{.rotation = glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3(0, 0, 1)), .scale = {2, 3, 1}});
    EXPECT_TRUE(near(quad.corner, {0, -20}));
    EXPECT_TRUE(near(quad.across, {0, 40}));
    EXPECT_TRUE(near(quad.up, {-30, 0}));
    EXPECT_EQ(quad.uv, Vec4(0.5F, 0, 1, 0.5F));

    quad = alone({.size = Vec2(-10, 4), .anchor = {0, 0}});
    EXPECT_EQ(quad.corner + quad.across, Vec2(-10, 0));
    EXPECT_EQ(paint_of(alone({.texture_id = "__circle"})).fill, Paint::Fill::Disc);
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Sprites, ATurnAboutAnyAxisShowsAsItsShadowOnThePlane) {
    const Transform tilted{.rotation = glm::angleAxis(1.F, glm::normalize(Vec3(1, 2, 3))), .scale = {2, 3, 4}};
    const Quad quad = alone({.size = Vec2(1)}, tilted);
    EXPECT_TRUE(near(quad.across, Vec2(tilted.matrix()[0])));
    EXPECT_TRUE(near(quad.up, Vec2(tilted.matrix()[1])));
}

TEST_F(Sprites, AreOrderedByZThenYThenSlotHoweverManyThereAre) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same in every run
    const std::vector near_layers{-1, 0, 0, 3}, far_layers{INT_MIN, -1, 0, 0, 3, INT_MAX};
    std::vector<std::tuple<int, bool, float, int>> expected;
    for (const auto& [count, layers] :
         {std::pair(3U, near_layers), {200, near_layers}, {1000, near_layers}, {3000, far_layers}}) {
        while (expected.size() < count) {
            const int z = layers[random() % layers.size()], number = static_cast<int>(expected.size()) + 1;
            const bool y_sort = random() % 3 != 0;
            const float y = static_cast<float>(random() % 41) * 7.3F * (random() % 2 != 0 ? 1.F : -1.F);
            const Entity entity = world.spawn(at(0, y), numbered(number, z, y_sort));
            if (random() % 2 != 0) world.add(entity, Unlit{});
            expected.emplace_back(z, y_sort, y_sort ? -y : 0, number);
        }
        play();
        std::ranges::sort(expected);
        EXPECT_EQ(numbers(), expected | std::views::elements<3> | std::ranges::to<std::vector>());
    }
}

TEST_F(Sprites, OfOneDepthKeepTheOrderOfTheirFileInAUsedWorld) {
    const std::string scene = R"({"name": "Sky", "components": {"sprite": {"size": [1, 1]}}},
                                 {"parent": "Sky", "components": {"sprite": {"size": [2, 1]}}},
                                 {"components": {"sprite": {"size": [3, 1]}, "unlit": {}}},
                                 {"components": {"sprite": {"size": [4, 1]}}})";
    for (int level = 0; level < 3; ++level) {
        const LoadResult loaded = load(scene);
        play();
        EXPECT_THAT(numbers(), ElementsAre(1, 2, 3, 4)) << level;
        for (const Entity entity : loaded.entities) world.despawn(entity);
    }
}

TEST_F(Sprites, AChildIsPlacedAndSortedInTheWorldInTheFrameThatItsParentMoves) {
    const Entity parent = world.spawn(at(0, -50), Velocity{60, 0});
    world.spawn(at(5, 10), numbered(2, 0, true), Parent{parent});
    world.spawn(at(0, 0), numbered(4, 0, true));
    play();
    EXPECT_THAT(numbers(), ElementsAre(4, 2));
    EXPECT_TRUE(near(quads()[1].corner, {5, -40.5F}));
}

TEST_F(Sprites, OnlyThoseInViewAreDrawn) {
    world.spawn(at(644), numbered(10));
    world.spawn(at(646), numbered(11));
    world.spawn(at(0, -361), numbered(12));
    world.spawn(Sprite{.visible = false});
    world.spawn(at(-5000), numbered(9000));
    play();
    EXPECT_THAT(numbers(), ElementsAre(10, 9000));
}

TEST_F(Sprites, ShareACallAmongEightTexturesUntilTheBlendingChanges) {
    for (int i = 0; i < 9; ++i) add_image(std::format("{}.png", i), 1, 1);
    for (int i = 0; i < 80; ++i) world.spawn(Sprite{.texture_id = std::format("{}.png", i % 8)});
    play();
    EXPECT_EQ(view().list.batches().size(), 1);
    world.spawn(Sprite{.texture_id = "8.png"});
    world.spawn(Sprite{.texture_id = "8.png"}, Material2D{.blend_mode = BlendMode::Additive});
    play();
    ASSERT_EQ(view().list.batches().size(), 3);
    EXPECT_EQ(view().list.batches()[0].count, 80);
}

TEST_F(Sprites, TexturesWhoseNamesDifferOnlyInTheMiddleAreToldApart) {
    for (const int width : {1, 2, 3}) add_image(std::format("characters/{}/standing.png", width), width, 1);
    for (const int width : {1, 2, 3, 2, 1})
        world.spawn(Sprite{.texture_id = std::format("characters/{}/standing.png", width)});
    play();
    EXPECT_THAT(numbers(), ElementsAre(1, 2, 3, 2, 1));
}

TEST_F(Sprites, ShowARegionOfAnAtlasOrOfTheAtlasBesideTheirImage) {
    folder.write("sheet.atlas", R"({"regions": {"hat": [10, 5, 20, 10]}, "grid": {"size": [10, 10]}})");
    for (const char* const texture : {"sheet.atlas", "sheet.png"}) {
        Quad quad = alone({.texture_id = texture, .region = "hat"});
        EXPECT_EQ(quad.uv, Vec4(0.25F, 0.25F, 0.75F, 0.75F));
        EXPECT_EQ(quad.across + quad.up, Vec2(20, 10));
        quad = alone({.texture_id = texture, .uv_rect = {0.5F, 0, 1, 1}, .region = "5"});
        EXPECT_EQ(quad.uv, Vec4(0.375F, 0.5F, 0.5F, 1));
        EXPECT_EQ(quad.across + quad.up, Vec2(5, 10));
        EXPECT_EQ(alone({.texture_id = texture}).uv, Vec4(0, 0, 1, 1));
    }
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Sprites, WhatIsMissingOrDamagedShowsThePlaceholderAndIsReportedOnce) {
    folder.write("a.atlas", R"({"texture": "sheet.png", "regions": {"hat": [0, 0, 1, 1]}})");
    folder.write("bad.atlas", R"({"texture": 3})");
    folder.write("bad.png", "not an image");
    const std::array<const char*, 3> cases[]{{"gone.png", "", "no image \"gone.png\""},
                                             {"gone.atlas", "hat", "no atlas \"gone.atlas\""},
                                             {"sheet.png", "hat", "no atlas \"sheet.atlas\""},
                                             {"bad.png", "", "bad.png"},
                                             {"bad.atlas", "hat", "bad.atlas:1:13"},
                                             {"a.atlas", "hatt", "no region \"hatt\" (did you mean \"hat\""}};
    for (const auto& [texture, region, message] : cases) {
        logged.clear();
        for (int frame = 0; frame < 2; ++frame)
            EXPECT_TRUE(is_placeholder(alone({.texture_id = texture, .region = region}))) << texture;
        EXPECT_THAT(logged, ElementsAre(HasSubstr(message)));
    }
}

TEST_F(Sprites, AreFilteredAsTheProjectSaysUnlessTheirMaterialDoes) {
    const Sprite sprite{.texture_id = "sheet.png"};
    EXPECT_TRUE(paint_of(alone(sprite)).nearest);
    EXPECT_FALSE(paint_of(alone(sprite, Material2D{.filter = TextureFilter::Linear})).nearest);
    world.emplace_resource<Project>().settings.texture_filter = TextureFilter::Linear;
    EXPECT_FALSE(paint_of(alone(sprite)).nearest);
    EXPECT_FALSE(paint_of(alone(sprite, Material2D{})).nearest);
    EXPECT_TRUE(paint_of(alone(sprite, Material2D{.filter = TextureFilter::Nearest})).nearest);
}

TEST_F(Sprites, AreUnlitByTheComponentOrTheMaterial) {
    EXPECT_FALSE(paint_of(alone({})).unlit);
    EXPECT_TRUE(paint_of(alone({}, Unlit{})).unlit);
    EXPECT_TRUE(paint_of(alone({}, Material2D{.material_id = "unlit"})).unlit);
}

TEST_F(Sprites, HoldTheirImageWhileOutOfViewAndTakeItWithThem) {
    const Entity entity = world.spawn(at(9000), Sprite{.texture_id = "sheet.png"});
    play(3);
    EXPECT_EQ(world.resource<Assets>().size(), 1);
    world.despawn(entity);
    play(2);
    EXPECT_THAT(quads(), IsEmpty());
    EXPECT_EQ(world.resource<Assets>().size(), 0);
}

TEST_F(Sprites, ANumberThatIsNotFiniteLeavesThatSpriteOutWithOneWarning) {
    world.spawn(Name{"Lost"}, at(not_a_number), Sprite{});
    world.spawn(Name{"Stained"}, Sprite{.color = {1, not_a_number, 1, 1}});
    world.spawn(numbered(7));
    play(2);
    EXPECT_THAT(numbers(), ElementsAre(7));
    EXPECT_THAT(logged, ElementsAre(HasSubstr("Lost"), AllOf(HasSubstr("Stained"), HasSubstr("sprite.color"))));
}

TEST_F(Sprites, ABodyIsDrawnBetweenItsStepsButNotBetweenTheEndsOfATeleport) {
    add_stepper();
    const Entity body = world.spawn(at(0), SteppedPose{}, Sprite{.anchor = {0, 0}});
    play(5, 1.0 / 120);
    EXPECT_NEAR(quads().at(0).corner.x, 1.5, 1e-3);
    world.get<Transform>(body).position.x = 100;
    play(1, 1.0 / 480);
    EXPECT_EQ(quads().at(0).corner.x, 100);
}
