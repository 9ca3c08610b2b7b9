#include "picture.hpp"

namespace orrery::testing {
namespace {

using Lights = PictureTest;

PacketLight lamp(Vec3 position, float radius, Vec3 color = Vec3(1)) {
    return {.type = Light3D::Type::Point, .color = color, .position = position, .radius = radius};
}

TEST_F(Lights, ADirectionalLightFollowsTheCosineAndAtOneMakesWhiteAboutWhite) {
    add(square());
    EXPECT_EQ(take().at(48, 48), black);
    packet.lights = {sun({0, 0, -1})};
    EXPECT_THAT(take().at(48, 48), about(white, 14));
    packet.lights = {sun({std::sqrt(3.0F), 0, -1})};
    EXPECT_NEAR(take().at(48, 48).r, srgb(0.5), 3);
    packet.lights = {sun({0, 0, 1})};
    EXPECT_EQ(take().at(48, 48), black);
}

TEST_F(Lights, BrightLightRollsOffAndKeepsItsHue) {
    add(square({.base_color = {1, 0.4F, 0.1F}}));
    Rgb last = black;
    for (const float intensity : {0.8F, 1.2F, 3.0F}) {
        packet.lights = {sun({0, 0, -1}, intensity)};
        const Rgb now = take().at(48, 48);
        EXPECT_GT(now.r, last.r);
        EXPECT_GT(now.r, now.g + 40);
        EXPECT_GT(now.g, now.b + 25);
        last = now;
    }
    packet.lights = {sun({0, 0, -1}, 3e38F)};
    EXPECT_THAT(take().at(48, 48), about(white, 1));
}

TEST_F(Lights, APointLightFadesToNothingAtItsRadius) {
    add(square());
    packet.lights = {lamp({0.5F, 0, 0.25F}, 1, {1, 0, 0})};
    const Picture picture = take();
    EXPECT_THAT(picture.at(Vec3(0.5F, 0, 0)), about(Rgb{srgb(0.75 * 0.75), 0, 0}, 3));
    const double distance = std::hypot(0.5, 0.25);
    EXPECT_NEAR(picture.at(Vec3(0, 0, 0)).r, srgb(std::pow(1 - distance, 2) * 0.25 / distance), 6);
    EXPECT_EQ(picture.at(Vec3(-0.52F, 0, 0)), black);
}

TEST_F(Lights, ALightOutOfViewStillLightsItsOwnSide) {
    add(shape(Shape3D::Sphere));
    packet.lights = {lamp({5, 0, 1}, 10, Vec3(3))};
    const Picture picture = take();
    EXPECT_GT(picture.at(62, 48).r, 180);
    EXPECT_EQ(picture.at(34, 48), black);
}

TEST_F(Lights, ASpotLightIsFullInsideItsInnerConeAndGoneOutsideItsOuter) {
    add(square());
    packet.lights = {lamp({0, 0, 1}, 100, Vec3(0.5F))};
    const Picture point = take();
    PacketLight& light = packet.lights[0];
    light.type = Light3D::Type::Spot;
    light.direction = {0, 0, -1};
    light.cos_inner = std::cos(std::atan(0.3F));
    light.cos_outer = std::cos(std::atan(0.7F));
    const Picture spot = take();
    EXPECT_EQ(spot.at(Vec3(0.25F, 0, 0)), point.at(Vec3(0.25F, 0, 0)));
    EXPECT_GT(spot.at(Vec3(0.5F, 0, 0)).r, 60);
    EXPECT_LT(spot.at(Vec3(0.5F, 0, 0)).r, point.at(Vec3(0.5F, 0, 0)).r - 20);
    EXPECT_EQ(spot.at(Vec3(0.75F, 0, 0)), black);

    light.cos_inner = light.cos_outer;
    const Picture hard = take();
    EXPECT_EQ(hard.at(Vec3(0.65F, 0, 0)), point.at(Vec3(0.65F, 0, 0)));
    EXPECT_EQ(hard.at(Vec3(0.75F, 0, 0)), black);
}

TEST_F(Lights, SixtyFourShineAtOnce) {
    add(square());
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x) packet.lights.push_back(lamp({(Vec2(x, y) - 3.5F) / 4.0F, 0.05F}, 0.13F));
    const Picture picture = take();
    for (const PacketLight& light : packet.lights) EXPECT_GT(picture.at(light.position * Vec3(1, 1, 0)).r, 120);
    EXPECT_EQ(picture.at(48, 48), black);
}

TEST_F(Lights, AmbientLightIsTheSkysAboveAndTheGroundsBelow) {
    packet.sky_light = {0, 0, 0.4F};
    packet.ground_light = {0.4F, 0, 0};
    add(shape(Shape3D::Box));
    look({0, 2, 2}, {0, 0, 0});
    const Picture picture = take();
    EXPECT_THAT(picture.at(Vec3(0, 0.5F, 0)), about(Rgb{0, 0, srgb(0.4)}, 20));
    EXPECT_THAT(picture.at(Vec3(0, 0, 0.5F)), about(Rgb{srgb(0.2), 0, srgb(0.2)}, 3));
}

class Shadows : public PictureTest {
protected:
    Shadows() {
        packet.lights = {sun({1, -1, 0})};
        add(shape(Shape3D::Plane), {place({}, Vec3(400))});
        look({0, 3, 3}, {0, 0, 0});
    }

    const int lit_ = srgb(std::sqrt(0.5));
};

TEST_F(Shadows, ABoxShadesTheFloorRightFromItsFoot) {
    add(shape(Shape3D::Box), {place({-0.5F, 0.5F, 0})});
    for (const RenderQuality quality : {RenderQuality::Best, RenderQuality::Fast}) {
        options.quality = quality;
        restart();
        const Picture picture = take({256, 256});
        EXPECT_EQ(picture.at(Vec3(0.02F, 0, 0)), black);
        EXPECT_EQ(picture.at(Vec3(0.9F, 0, 0)), black);
        EXPECT_NEAR(picture.at(Vec3(1.1F, 0, 0)).r, lit_, 3);
        EXPECT_NEAR(picture.at(Vec3(0.5F, 0, 0.6F)).r, lit_, 3);
        EXPECT_NEAR(picture.at(Vec3(-0.5F, 1, 0)).r, lit_, 3);
    }
}

TEST_F(Shadows, ACopyMayShowNothingButItsShadow) {
    add(shape(Shape3D::Box), {.matrix = place({-0.5F, 0.5F, 0}), .color = {1, 0, 0, 1}, .shadow_only = true});
    const Picture picture = take({256, 256});
    EXPECT_EQ(picture.at(Vec3(0.9F, 0, 0)), black);
    EXPECT_EQ(picture.count([](Rgb pixel) { return pixel.r > pixel.g + 20; }), 0);
}

TEST_F(Shadows, OnlyTheFirstDirectionalLightCastsOne) {
    add(shape(Shape3D::Box), {place({-0.5F, 0.5F, 0})});
    packet.lights = {{.type = Light3D::Type::Point, .color = Vec3(0)},
                     {.color = {1, 0, 0}, .direction = packet.lights[0].direction},
                     {.color = {0, 1, 0}, .direction = packet.lights[0].direction}};
    EXPECT_THAT(take().at(Vec3(0.5F, 0, 0)), about(Rgb{0, lit_, 0}, 3));
}

TEST_F(Shadows, ASurfaceNeverShadesItself) {
    packet.models[0].instances[0].matrix = place({}, Vec3(10'000));
    look({0, 4, 0}, {0, 0, -10});
    for (const RenderQuality quality : {RenderQuality::Best, RenderQuality::Fast}) {
        options.quality = quality;
        restart();
        for (const Vec3 direction : {Vec3(0, -1, 0), Vec3(1, -1, 1), Vec3(-1, -0.1F, -2)}) {
            packet.lights = {sun(direction)};
            const Picture shadowed = take();
            packet.lights.insert(packet.lights.begin(), sun(direction, 0));
            EXPECT_EQ(shadowed.pixels_unlike(take(), 1), 0);
        }
    }
}

TEST_F(Shadows, TheyAreCastAtEveryDistanceOfALevelByThingsOutOfView) {
    packet.lights = {sun({0, -1, 0})};
    add(shape(Shape3D::Plane), {place({-50, 500, 0}, {100, 1, 400})});
    for (const float distance : {2.0F, 5.5F, 12.0F, 17.0F, 40.0F, 50.0F, 120.0F}) {
        look(Vec3(0, 0.6F, 0.8F) * distance, {0, 0, 0});
        const Picture picture = take({32, 32});
        EXPECT_EQ(picture.at(14, 16), black) << distance;
        EXPECT_THAT(picture.at(18, 16), about(white, 14)) << distance;
    }
}

TEST_F(Shadows, AnEdgeIsSoftAndStaysPutAsTheCameraMoves) {
    add(shape(Shape3D::Box), {glm::rotate(place({-5, 4.3F, 0}), 0.4F, {0, 1, 0})});
    // The shadow of one of the box's upper corners, from so near that a pixel is less than a texel.
    const Vec3 corner = packet.models[1].instances[0].matrix * Vec4(0.5F, 0.5F, 0.5F, 1);
    const Vec3 shadow(corner.x + corner.y, 0, corner.z);
    look(shadow + Vec3(0, 0.1F, 0.1F), shadow);
    const Picture from = take({97, 97});
    EXPECT_GT(from.count([&](Rgb pixel) { return pixel.r > 30 && pixel.r < lit_ - 30; }), 300);

    // Along the middle row, a step of one pixel's width moves the picture by just that.
    const float pixel = 2 * std::tan(glm::radians(22.5F)) / 97 * std::hypot(0.1F, 0.1F);
    ASSERT_NE(from.at(0, 48), from.at(96, 48));
    for (int step = 1; step <= 3; ++step) {
        packet.view.eye.x += pixel;
        const Picture moved = take({97, 97});
        for (int x = 0; x < 90; ++x) ASSERT_THAT(moved.at(x, 48), about(from.at(x + step, 48), 2)) << step << ' ' << x;
    }
}

TEST_F(Shadows, LightPassesThroughHolesAndWhatIsMostlyClear) {
    packet.lights = {sun({0, -1, 0})};
    const Texture half{.image = image(2, {0, 0, 0, 0, 0, 0, 0, 255}), .nearest = true};
    add(shape(Shape3D::Plane, {.base_color_texture = half, .alpha = Material::Alpha::Mask}), {place({0, 9, 0})});
    add(shape(Shape3D::Plane), {place({0, 9, 1}), {1, 1, 1, 0.3F}});
    const Picture picture = take();
    EXPECT_EQ(picture.at(Vec3(0.25F, 0, 0)), black);
    EXPECT_THAT(picture.at(Vec3(-0.25F, 0, 0)), about(white, 14));
    EXPECT_THAT(picture.at(Vec3(0, 0, 1)), about(white, 14));
}

} // namespace
} // namespace orrery::testing
