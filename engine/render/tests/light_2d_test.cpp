#include "flat_picture.hpp"

#include <numbers>
#include <random>

namespace orrery::testing {
namespace {

using Kind = PacketLight2D::Kind;
constexpr float pi = std::numbers::pi_v<float>;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
Vec2 heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}
double linear(int level) {
    return level <= 10 ? level / 255.0 / 12.92 : std::pow((level / 255.0 + 0.055) / 1.055, 2.4);
}

/// White paper in the dark.
class Lights2D : public FlatTest {
protected:
    Lights2D() {
        lighting.enabled = true;
        put(box({0, 0}, {9000, 9000}));
    }

    /// It gives 1 wherever it is not blocked.
    PacketLight2D& even_light(Vec2 position) {
        return lighting.lights.emplace_back(PacketLight2D{.position = position, .radius = 5000, .falloff = 0});
    }
    PacketLight2D& sun(Vec2 direction) {
        return lighting.lights.emplace_back(
            PacketLight2D{.kind = Kind::Directional, .direction = direction, .height = 1});
    }
    PacketOccluder& occlude(const std::vector<Vec2>& corners) {
        const auto first = static_cast<std::uint32_t>(lighting.corners.size());
        lighting.corners.append_range(corners);
        return lighting.occluders.emplace_back(first, static_cast<std::uint32_t>(corners.size()));
    }
    PacketOccluder& occlude(Vec2 low, Vec2 high) { return occlude({low, {high.x, low.y}, high, {low.x, high.y}}); }

    std::size_t crossings(const PacketOccluder& occluder, Vec2 from, Vec2 to) const {
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < occluder.count; ++i) {
            const Vec2 a = lighting.corners[occluder.first + i],
                       b = lighting.corners[occluder.first + (i + 1) % occluder.count];
            count += cross(to - from, a - from) * cross(to - from, b - from) < 0 &&
                     cross(b - a, from - a) * cross(b - a, to - a) < 0;
        }
        return count;
    }
    /// By casting a ray, for a light that is outside every occluder.
    bool is_shaded(Vec2 point, Vec2 light) const {
        return std::ranges::any_of(lighting.occluders, [&](const PacketOccluder& occluder) {
            const std::size_t count = crossings(occluder, point, light);
            return count > 0 && count % 2 == 0;
        });
    }

    Lighting2D& lighting = flat.lighting;
};

TEST_F(Lights2D, AmbientLightMultipliesAllButWhatIsUnlitAndTheUi) {
    view().list.clear();
    packet.background = {0.5F, 0.5F, 0.5F};
    lighting.ambient = {0.5F, 0.25F, 1.5F};
    put(box({-16, 0}, {8, 8}, {1, 1, 0.4F}));
    put(box({0, 0}, {8, 8}, {}, paint({.unlit = true})));
    put(box({-16, 16}, {8, 8}, {0.5F, 0.5F, 0.5F}, paint({.blend = BlendMode::Multiply})));
    flat.ui.add({}, box({16, 0}, {8, 8}));
    for (const bool mapped : {false, true}) {
        if (mapped) lighting.lights.push_back({.position = {30, -30}, .radius = 4});
        look();
        EXPECT_THAT(at(-16, 0), about(shown(0.5, 0.25, 0.6), 1));
        EXPECT_THAT(at(0, 16), about(shown(0.25, 0.125, 0.75), 1));
        EXPECT_THAT(at(-16, 16), about(shown(0.125, 0.0625, 0.375), 1));
        EXPECT_EQ(at(0, 0), white);
        EXPECT_EQ(at(16, 0), white);
        EXPECT_EQ(renderer().stats().light_draw_calls, mapped ? 1 : 0);
    }
    lighting.enabled = false;
    look();
    EXPECT_THAT(at(-16, 0), about(shown(1, 1, 0.4), 1));
}

TEST_F(Lights2D, PointLightsFollowTheFormulaAndAddUpInAnyView) {
    lighting.lights = {{.color = {2, 1, 0.5F}, .position = {-6, 3}, .radius = 20},
                       {.color = {0, 0.3F, 0.6F}, .position = {12, -4}, .radius = 60, .falloff = 0.7F, .height = 0.1F}};
    view().centre = {2, 1};
    view().pixels_per_unit = 1.5F;
    view().rotation = 0.6F;
    const Picture picture = look();
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x) {
            Vec3 sum(0);
            for (const PacketLight2D& light : lighting.lights) {
                const float away = glm::distance(view().to_world(Vec2(x, y) + 0.5F), light.position);
                sum =
                    glm::min(sum + light.color * std::pow(std::max(0.F, 1 - away / light.radius), light.falloff), 1.F);
            }
            ASSERT_THAT(picture.at(x, y), about(shown(sum.x, sum.y, sum.z), 1)) << x << ' ' << y;
        }
    EXPECT_EQ(renderer().stats().light_draw_calls, 1);
}

TEST_F(Lights2D, ASpotLightsItsConeAndFeathersInwards) {
    PacketLight2D& spot = lighting.lights.emplace_back(PacketLight2D{.kind = Kind::Spot, .radius = 30, .falloff = 1});
    for (const auto& [direction, angle] : {std::pair(pi / 2, 0.4F), {-2.F, 1.F}, {0.3F, 2.8F}, {1.F, 4.F}}) {
        spot.direction = heading(direction);
        spot.angle = angle;
        const Picture picture = look();
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 64; ++x) {
                const Vec2 point = view().to_world(Vec2(x, y) + 0.5F);
                const float away = glm::length(point),
                            inside = angle - std::acos(std::min(glm::dot(point, spot.direction) / away, 1.F));
                if (std::abs(inside) * away < 1) continue;
                ASSERT_THAT(picture.at(x, y), about(grey(inside > 0 ? std::max(0.F, 1 - away / 30) : 0), 1));
            }
    }
    spot = {.kind = Kind::Spot, .position = {-19.5F, 0.5F}, .falloff = 0, .angle = 2 * std::atan(0.5F), .feather = 1};
    look();
    EXPECT_EQ(at(20, 0), white);
    EXPECT_THAT(at(20, 20), about(grey(0.5), 1));
}

TEST_F(Lights2D, HardShadowsAreThoseThatRaysFind) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the same in every run
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    int shaded = 0;
    for (int round = 0; round < 24; ++round) {
        lighting.clear();
        lighting.enabled = true;
        view().rotation = between(0, 6);
        Vec2 source = heading(between(0, 6)) * (round % 2 == 0 ? between(0, 4) : between(50, 90));
        if (round % 3 == 0)
            source = -sun(heading(between(0, 6))).direction * 1e4F;
        else
            even_light(source);
        for (int i = 0; i < 3; ++i) {
            const Vec2 centre = heading(2.1F * static_cast<float>(i)) * between(20, 30);
            const float step = (i == 1 ? -2.F : 2.F) * pi / static_cast<float>(3 + 3 * i);
            std::vector<Vec2> star;
            star.reserve(9);
            for (int k = 0; k < 3 + 3 * i; ++k)
                star.push_back(centre + heading(step * static_cast<float>(k)) * between(3, 14));
            occlude(star);
        }
        const Picture picture = look();
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 64; ++x) {
                const Vec2 pixel = Vec2(x, y) + 0.5F;
                const bool dark = is_shaded(view().to_world(pixel), source);
                shaded += dark ? 1 : 0;
                if (picture.at(x, y) == (dark ? black : white)) continue;
                bool on_an_edge = false;
                for (int k = 0; k < 31 * 31 && !on_an_edge; ++k)
                    on_an_edge =
                        is_shaded(view().to_world(pixel + Vec2(k % 31 - 15, k / 31 - 15) / 25.F), source) != dark;
                ASSERT_TRUE(on_an_edge) << round << ": " << x << ' ' << y << " is " << picture.at(x, y);
            }
    }
    EXPECT_GT(shaded, 24 * 200);
}

TEST_F(Lights2D, ASoftShadowWidensAsTheGeometrySays) {
    even_light({-40, 0.5F}).softness = 10;
    occlude({-12, -500}, {-10, 0.5F});
    look();
    // 30 behind an edge that is 30 from the lamp, the penumbra is as wide as the lamp.
    EXPECT_EQ(at(20, 12), white);
    EXPECT_EQ(at(20, -13), black);
    EXPECT_NEAR(linear(at(20, 0).r), 0.5, 0.01);
    for (int y = -8; y < 8; ++y) EXPECT_LT(at(20, y).r, at(20, y + 1).r);
    EXPECT_EQ(at(-5, 4), white);

    lighting.lights.clear();
    sun({1, 0}).softness = 2 * std::atan(1.F / 3);
    look();
    EXPECT_EQ(at(20, 12), white);
    EXPECT_EQ(at(20, -13), black);
    EXPECT_NEAR(linear(at(20, 5).r), 0.83, 0.05);
}

TEST_F(Lights2D, NoLightPassesBetweenBoxesThatTouch) {
    for (int y = -20; y < 20; ++y) occlude(Vec2(0, 8 * y), Vec2(8, 8 * y + 8));
    for (const float softness : {0.F, 9.F}) {
        lighting.lights.clear();
        even_light({-20, 0}).softness = softness;
        even_light({-14, 8.5F}).softness = softness;
        sun({1, 0}).softness = softness / 20;
        look();
        for (int y = -32; y < 32; ++y)
            for (int x = 8; x < 32; ++x) ASSERT_EQ(at(x, y), black) << x << ' ' << y;
    }
}

TEST_F(Lights2D, ShadowLengthEndsAShadowAndALowSunLengthensIt) {
    occlude({-24, -4}, {-20, 4}).shadow_length = 16;
    even_light({-60, 0});
    look();
    EXPECT_EQ(at(-10, 0), black);
    EXPECT_THAT(at(-6, 0).r, ::testing::AllOf(::testing::Gt(50), ::testing::Lt(250)));
    EXPECT_EQ(at(-3, 0), white);

    lighting.lights.clear();
    sun({1, 0}).height = 0.5F;
    look();
    EXPECT_EQ(at(2, 0), black);
    EXPECT_EQ(at(13, 0), white);
    lighting.lights[0].casts_shadows = false;
    EXPECT_EQ(look().count(white), 64 * 64);
    EXPECT_EQ(renderer().stats().light_draw_calls, 0);
}

TEST_F(Lights2D, AnOutlineShadesItsInsideOnlyFromALightWithin) {
    const std::vector<Vec2> cup{{-20, -20}, {20, -20}, {20, 20}, {10, 20}, {10, -10}, {-10, -10}, {-10, 20}, {-20, 20}};
    occlude(cup).entity = Entity(5, 1);
    PacketLight2D& light = even_light({-30, 15});
    look();
    EXPECT_EQ(at(15, 15), white);
    EXPECT_EQ(at(0, 15), black);
    light.position = {-15, 15};
    look();
    EXPECT_EQ(at(-15, -15), white);
    EXPECT_EQ(at(15, 15), black);
    EXPECT_EQ(at(-25, 15), black);
    light.entity = lighting.occluders[0].entity;
    EXPECT_EQ(look().count(white), 64 * 64);
}

TEST_F(Lights2D, ALineCastsAShadowFromEitherSide) {
    occlude({{0, -8}, {0, 8}});
    even_light({-20, 0}).color = {1, 0, 0};
    even_light({20, 0}).color = {0, 1, 0};
    look();
    EXPECT_EQ(at(10, 0), green);
    EXPECT_EQ(at(-10, 0), red);
    EXPECT_EQ(at(0, 20), (Rgb{255, 255, 0}));
}

TEST_F(Lights2D, ANormalMapTurnsAndFlipsWithItsQuad) {
    // It leans towards the image's right, and less towards its top.
    const PaintId bumpy = paint({.normal_map = image(1, {128 + 48, 128 + 24, 128 + 116, 255})});
    const Vec3 normal = glm::normalize(Vec3(48, 24, 116));
    const auto expected = [&](float lean) { return about(grey(0.4 * (normal.z + lean)), 1); };
    put({{-24, 0}, {8, 0}, {0, 8}, {0, 0, 1, 1}, {}, bumpy});
    put({{0, 0}, {-8, 0}, {0, 8}, {0, 0, 1, 1}, {}, bumpy});
    put({{8, 0}, {8, 0}, {0, 8}, {1, 0, 0, 1}, {}, bumpy});
    put({{28, 0}, {0, 8}, {-8, 0}, {0, 0, 1, 1}, {}, bumpy});
    put(box({0, -16}, {8, 8}, {}, paint({.normal_map = image(1, {128, 128, 255, 255})})));
    put(box({-22, 2}, {4, 4}));
    sun({-1, 0}).color = Vec3(0.4F);
    for (const float rotation : {0.F, 2.F}) {
        view().rotation = rotation;
        const Picture picture = look();
        const auto seen = [&](Vec2 point) {
            const glm::ivec2 pixel(view().to_pixel(point));
            return picture.at(pixel.x, pixel.y);
        };
        EXPECT_THAT(seen({-18, 6}), expected(normal.x));
        EXPECT_THAT(seen({-4, 4}), expected(-normal.x));
        EXPECT_THAT(seen({12, 4}), expected(-normal.x));
        EXPECT_THAT(seen({24, 4}), expected(-normal.y));
        EXPECT_THAT(seen({0, -16}), about(grey(0.4), 1));
        EXPECT_THAT(seen({-22, 2}), about(grey(0.4), 1));
    }
}

TEST_F(Lights2D, ALowLightBringsSlopesOutAndIsStillShadowed) {
    put(box({0, 0}, {64, 64}, {}, paint({.normal_map = image(1, {128, 128 + 36, 128 + 123, 255})})));
    const Vec3 normal = glm::normalize(Vec3(0, 36, 123));
    occlude({-4, -22}, {4, -20});
    PacketLight2D& light =
        lighting.lights.emplace_back(PacketLight2D{.color = Vec3(0.4F), .position = {0.5F, 0}, .falloff = 0});
    for (const float height : {2.F, 0.5F, 0.1F}) {
        light.height = height;
        look();
        EXPECT_THAT(at(0, -16), about(grey(0.4 * std::min(2.F, normal.z + normal.y / height)), 1));
        EXPECT_THAT(at(0, 16), about(grey(0.4 * std::max(0.F, normal.z - normal.y / height)), 1));
        EXPECT_EQ(at(0, -28), black);
    }
}

TEST_F(Lights2D, ACookieIsUprightTurnsAndScales) {
    PacketLight2D& light =
        lighting.lights.emplace_back(PacketLight2D{.radius = 32, .falloff = 0, .cookie = quarters(8)});
    look();
    EXPECT_EQ(at(-18, 18), red);
    EXPECT_EQ(at(18, 18), green);
    EXPECT_EQ(at(-18, -18), blue);
    light.direction = {0, 1};
    light.cookie_scale = 0.5F;
    look();
    EXPECT_EQ(at(-10, 10), green);
    EXPECT_EQ(at(-10, -10), red);
    EXPECT_EQ(at(-18, 10), black);
    light.kind = Kind::Spot;
    look();
    EXPECT_EQ(at(-6, 12), green);
    EXPECT_EQ(at(6, 12), white);
    EXPECT_EQ(at(-10, -10), black);
}

TEST_F(Lights2D, HundredsOfLightsEachKeepTheirOwnShadow) {
    resize({240, 240});
    for (int i = 0; i < 400; ++i) {
        const Vec2 cell = Vec2(i % 20, i / 20) * 12.F - 114.F;
        lighting.lights.push_back({.position = cell, .radius = 6, .falloff = 0});
        occlude(cell + Vec2(1, -1), cell + Vec2(2, 1));
    }
    look();
    for (int i = 0; i < 400; ++i) {
        ASSERT_EQ(at(i % 20 * 12 - 118, i / 20 * 12 - 114), white);
        ASSERT_EQ(at(i % 20 * 12 - 110, i / 20 * 12 - 114), black);
    }
}

TEST_F(Lights2D, TargetsBlocksAndTilesAreLitAlike) {
    even_light({-20, 0}).color = {1, 0, 0};
    occlude({-4, -4}, {0, 4});
    add_target("t", {16, 16}).list.add({}, box({0, 0}, {16, 16}));
    flat.ui.add({}, box({-20, 0}, {16, 16}, {}, paint({.fill = Paint::Fill::Target, .target = "t"})));
    resize({4200, 32});
    for (const float pixel_size : {1.F, 2.F}) {
        view().pixel_size = pixel_size;
        look();
        for (const int x : {-26, -2, -2000}) EXPECT_EQ(at(x, 0), red);
        for (const int x : {-16, 2, 2000}) EXPECT_EQ(at(x, 0), black);
        EXPECT_EQ(at(2, 12), red);
    }
}

TEST_F(Lights2D, NumbersOfAnySizeAreHarmless) {
    for (const float n : {0.F, -1.F, 1e-30F, 3e38F}) {
        for (const Kind kind : {Kind::Point, Kind::Spot, Kind::Directional})
            lighting.lights.push_back({kind, {0, 0, 1}, {n, 0}, {1, 0}, n, n, n, n, n, true, n, quarters(), n});
        occlude({{n, n}, {-n, n}, {0, 0}, {n, -n}}).shadow_length = n;
    }
    lighting.occluders.push_back({.first = 7, .count = UINT32_MAX});
    lighting.ambient = {0.5F, 0, 0};
    EXPECT_EQ(look().count([](Rgb pixel) { return std::abs(pixel.r - srgb(0.5)) <= 1 && pixel.g == 0; }), 64 * 64);
}

} // namespace
} // namespace orrery::testing
