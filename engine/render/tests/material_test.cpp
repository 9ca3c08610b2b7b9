#include "picture.hpp"

namespace orrery::testing {
namespace {

using Materials = PictureTest;

std::shared_ptr<Image> four_colours() {
    return image(2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255});
}

TEST_F(Materials, TheBackgroundAndAnUnlitColourAreOnlyEncoded) {
    packet.background = {0.1F, 0.5F, 0.9F, 0};
    packet.lights = {sun({0, 0, -1}, 5)};
    add_unlit(shape(Shape3D::Box), {Mat4(1), {1, 0.9F, 0.02F}});
    const Picture picture = take();
    EXPECT_THAT(picture.at(0, 0), about(Rgb{srgb(0.1), srgb(0.5), srgb(0.9)}, 1));
    EXPECT_THAT(picture.at(48, 48), about(Rgb{255, srgb(0.9), srgb(0.02)}, 1));
    EXPECT_EQ(picture.image.pixels[3], 255);
}

TEST_F(Materials, EveryUnlitTexelReachesTheScreenUnchanged) {
    std::vector<std::uint8_t> ramp;
    for (int i = 0; i < 256; ++i)
        for (const int channel : {i, 255 - i, i * 7 % 256, 255}) ramp.push_back(static_cast<std::uint8_t>(channel));
    packet.view = {.eye = {0, 0, 1}, .fov = 90};
    add(square({.base_color_texture = {.image = image(16, ramp), .nearest = true}, .unlit = true}));
    for (const RenderQuality quality : {RenderQuality::Best, RenderQuality::Fast}) {
        options.quality = quality;
        restart();
        const Picture picture = take({64, 64});
        for (int i = 0; i < 256; ++i)
            EXPECT_EQ(picture.at(i % 16 * 4 + 2, i / 16 * 4 + 2), (Rgb{i, 255 - i, i * 7 % 256}));
    }
}

TEST_F(Materials, ABatchsTextureIsUprightAndRepeatsByItsInstance) {
    ModelBatch& batch = add_unlit(square());
    batch.texture = four_colours();
    const Picture once = take();
    EXPECT_THAT(once.at(Vec3(-0.5F, 0.5F, 0)), about(red, 50));
    EXPECT_THAT(once.at(Vec3(0.5F, 0.5F, 0)), about(green, 50));
    EXPECT_THAT(once.at(Vec3(-0.5F, -0.5F, 0)), about(blue, 50));
    batch.instances[0].uv_scale = {2, 1};
    const Picture twice = take();
    EXPECT_THAT(twice.at(Vec3(-0.25F, 0.5F, 0)), about(green, 60));
    EXPECT_THAT(twice.at(Vec3(0.25F, 0.5F, 0)), about(red, 60));
}

TEST_F(Materials, ATextureRepeatsClampsOrMirrors) {
    using enum Texture::Wrap;
    for (const auto& [wrap, third, fourth] :
         {std::tuple{Repeat, red, green}, {Clamp, green, green}, {Mirror, green, red}}) {
        packet.models.clear();
        add_unlit(square({.base_color_texture = {four_colours(), wrap, Repeat, true}}), {.uv_scale = {2, 1}});
        const Picture picture = take();
        EXPECT_EQ(picture.at(Vec3(0.25F, 0.5F, 0)), third);
        EXPECT_EQ(picture.at(Vec3(0.75F, 0.5F, 0)), fourth);
    }
}

TEST_F(Materials, AFineTextureFarAwayIsItsAverageLight) {
    // One texel in 16 is white, so that without mipmaps no bilinear sample would be the average.
    std::vector<std::uint8_t> dots;
    for (int y = 0; y < 512; ++y)
        for (int x = 0; x < 512; ++x) {
            dots.insert(dots.end(), 3, x % 4 == 0 && y % 4 == 0 ? 255 : 0);
            dots.push_back(255);
        }
    add_unlit(square(), {place({}, Vec3(1.5F))}).texture = image(512, dots);
    const int average = srgb(1.0 / 16);
    EXPECT_EQ(take().count({average, average, average}, 3), 96 * 96);
}

TEST_F(Materials, StripesThatRunAwayStaySharpAtAGrazingAngle) {
    std::vector<std::uint8_t> stripes;
    for (int i = 0; i < 64 * 64; ++i) {
        stripes.insert(stripes.end(), 3, i % 8 < 4 ? 255 : 0);
        stripes.push_back(255);
    }
    add_unlit(shape(Shape3D::Plane), {.matrix = place({}, Vec3(40)), .uv_scale = {8, 8}}).texture = image(64, stripes);
    packet.view.eye = {0, 0.6F, 0};
    const Picture picture = take();
    EXPECT_GT(picture.at(Vec3(0.156F, 0, -6)).r - picture.at(Vec3(-0.156F, 0, -6)).r, 100);
}

TEST_F(Materials, VertexMaterialAndInstanceColoursMultiply) {
    const auto model = square({.base_color = {1, 0.5F, 1}});
    for (Vertex& vertex : model->meshes[0].vertices) vertex.color = {0.25F, 1, 1, 1};
    add_unlit(model, {Mat4(1), {1, 1, 0.75F}});
    EXPECT_THAT(take().at(48, 48), about(Rgb{srgb(0.25), srgb(0.5), srgb(0.75)}, 1));
}

TEST_F(Materials, AlphaIsIgnoredCutOutOrBlendedAsTheMaterialSays) {
    using enum Material::Alpha;
    const Texture fading{.image = image(2, {255, 255, 255, 51, 255, 255, 255, 204}), .nearest = true};
    for (const auto& [alpha, left, right] : {std::tuple{Opaque, 1.0, 1.0}, {Mask, 0, 1}, {Blend, 0.2, 0.8}}) {
        packet.models.clear();
        add_unlit(square({.base_color_texture = fading, .alpha = alpha}));
        const Picture picture = take();
        EXPECT_NEAR(picture.at(Vec3(-0.5F, 0, 0)).r, srgb(left), 1);
        EXPECT_NEAR(picture.at(Vec3(0.5F, 0, 0)).r, srgb(right), 1);
    }
}

TEST_F(Materials, ABatchsTextureBringsItsHoles) {
    add_unlit(square()).texture = image(2, {255, 255, 255, 0, 255, 255, 255, 255});
    const Picture picture = take();
    EXPECT_EQ(picture.at(Vec3(-0.5F, 0, 0)), black);
    EXPECT_EQ(picture.at(Vec3(0.5F, 0, 0)), white);
}

TEST_F(Materials, TranslucentThingsAreBlendedFromFarToNearAcrossBatches) {
    add_unlit(square(), {place({0, 0, 1}), {1, 0, 0, 0.5F}}).instances.push_back({place({0, 0, -1}), {0, 0, 1, 0.5F}});
    add_unlit(square(), {Mat4(1), {0, 1, 0, 0.5F}});
    add_unlit(square(), {place({0, 0, -2}), {0, 0, 0}});
    EXPECT_THAT(take().at(48, 48), about(Rgb{srgb(0.5), srgb(0.25), srgb(0.125)}, 2));
}

TEST_F(Materials, AnEmissiveSurfaceGlowsInTheDark) {
    add(square({.emissive = Vec3(0.5F), .emissive_texture = {image(1, {255, 188, 0, 255})}}));
    EXPECT_THAT(take().at(48, 48), about(Rgb{srgb(0.5), srgb(0.25), 0}, 1));
}

TEST_F(Materials, OcclusionDimsOnlyTheAmbientLight) {
    packet.sky_light = packet.ground_light = {0.4F, 0, 0};
    packet.lights = {{.color = {0, 0.4F, 0}, .direction = {0, 0, -1}}};
    add(square({.occlusion_strength = 0.5F, .occlusion_texture = {image(1, {0, 0, 0, 255})}}));
    EXPECT_THAT(take().at(48, 48), about(Rgb{srgb(0.2), srgb(0.4), 0}, 2));
}

TEST_F(Materials, ANormalMapsRedLeansRightAndItsGreenUp) {
    // Leaning right on the left half, and up on the right half.
    const Texture leaning{.image = image(2, {218, 128, 218, 255, 128, 218, 218, 255}), .nearest = true};
    packet.lights = {{.color = {0.5F, 0, 0}, .direction = glm::normalize(Vec3(-1, 0, -1))},
                     {.color = {0, 0.5F, 0}, .direction = glm::normalize(Vec3(0, -1, -1))}};
    ModelBatch& batch = add(square({.normal_texture = leaning}));
    const Picture picture = take();
    EXPECT_THAT(picture.at(Vec3(-0.5F, 0, 0)), about(Rgb{srgb(0.5), srgb(0.25), 0}, 4));
    EXPECT_THAT(picture.at(Vec3(0.5F, 0, 0)), about(Rgb{srgb(0.25), srgb(0.5), 0}, 4));
    batch.instances[0].matrix = place({}, {-1, 1, 1});
    EXPECT_LT(take().at(Vec3(0.5F, 0, 0)).r, 20) << "mirrored, it leans left";
}

TEST_F(Materials, AMetalHasAHighlightOfItsOwnColourAndNoMatteLight) {
    packet.lights = {sun({0, 0, -1}, 0.3F)};
    const Color gold{1, 0.6F, 0.1F};
    add(shape(Shape3D::Sphere, {.base_color = gold, .metallic = 1, .roughness = 0.4F}), {place({}, Vec3(2))});
    const Picture metal = take();
    packet.models[0].instances[0].metallic = 0;
    const Picture plastic = take();
    const Vec3 aside(0.6F, 0, 0.8F);
    EXPECT_GT(metal.at(48, 48).r, 240);
    EXPECT_GT(metal.at(48, 48).r, metal.at(48, 48).b + 50);
    EXPECT_LT(metal.at(aside).r, 40);
    EXPECT_GT(plastic.at(aside).r, 120);
}

TEST_F(Materials, AMetalMirrorsTheSkyAboveAndTheGroundBelow) {
    packet.sky_light = {0, 0, 0.3F};
    packet.ground_light = {0.3F, 0, 0};
    add(shape(Shape3D::Sphere, {.metallic = 1, .roughness = 0.1F}), {place({}, Vec3(2))});
    const Picture picture = take();
    EXPECT_EQ(picture.at(48, 42).r, 0);
    EXPECT_GT(picture.at(48, 42).b, 140);
    EXPECT_GT(picture.at(48, 54).r, 140);
    EXPECT_EQ(picture.at(48, 54).b, 0);
}

TEST_F(Materials, AMapGivesRoughnessInGreenAndMetalInBlue) {
    packet.lights = {sun({-1, -1, -2})};
    add(shape(Shape3D::Sphere, {.metallic = 0.8F, .roughness = 0.4F}));
    const Picture by_numbers = take();
    packet.models.clear();
    add(shape(Shape3D::Sphere, {.metallic = 1, .metallic_roughness_texture = {image(1, {0, 102, 204, 255})}}));
    EXPECT_GT(by_numbers.count(white, 30), 0);
    EXPECT_EQ(take().pixels_unlike(by_numbers, 2), 0);
}

} // namespace
} // namespace orrery::testing
