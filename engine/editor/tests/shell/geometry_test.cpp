#include "desk.hpp"
#include "viewport/game_input.hpp"
#include "viewport/gizmo_drag.hpp"
#include "widgets/icon_shapes.hpp"

#include <orrery/view/frame_packet.hpp>

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace orrery::editor {
namespace {

using testing::ElementsAre;

TEST(Lens, SeesThePlaneAsAViewDoes) {
    const View2D view{.size = {800, 600}, .centre = {30, -70}, .rotation = 0.6F, .pixels_per_unit = 2.5F};
    const Lens lens = Lens::of_plane(view.size, view.centre, view.pixels_per_unit, view.rotation);
    EXPECT_THAT(lens.project({100, 20, 7}).value(), IsNear(view.to_pixel({100, 20}), 1e-3F));
    EXPECT_THAT(Vec2(lens.ray({12, 34}).from), IsNear(view.to_world({12, 34}), 1e-3F));
}

TEST(Lens, CutsALineThatPassesBehindTheEye) {
    const Lens lens = Lens::of_space({800, 600}, {{0, 1, 0}, {0, 0, -1}, 90});
    EXPECT_FALSE(lens.project({0, 0, 5}));
    const auto ends = lens.project({0, 0, -10}, {0, 0, 10}).value();
    EXPECT_THAT(ends[0], IsNear(Vec2(400, 330), 1e-2F));
    EXPECT_THAT(ends[1], IsNear(Vec2(400, 600), 5.F));
}

TEST(Motion, DoesInTheWorldWhatItSaysUnderAnyTurnedOrMirroredParent) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed)
    const auto any = [&] { return std::uniform_real_distribution<float>(-3, 3)(random); };
    const auto any_vector = [&] { return Vec3{any(), any(), any()}; };
    for (int i = 0; i < 200; ++i) {
        const float size = 0.5F + std::abs(any());
        const Mat4 parent = Transform{any_vector(), Quat(any_vector()), {i % 2 ? size : -size, size, size}}.matrix();
        const Transform start{any_vector(), Quat(any_vector()), {1, 2, 3}};
        const Gizmo gizmo{Tool::Rotate, any_vector()};
        const Motion motion{any_vector(), glm::normalize(any_vector()), any() * 100};

        const Vec4 point(1, 1, 1, 1);
        const Vec3 before = parent * start.matrix() * point;
        const Vec3 wanted = glm::angleAxis(glm::radians(motion.degrees), motion.axis) * (before - gizmo.origin);
        EXPECT_THAT(Vec3(parent * moved(start, parent, gizmo, motion).matrix() * point),
                    IsNear(wanted + gizmo.origin + motion.shift, 5e-3F));
    }
}

TEST(Motion, LeavesRoundNumbersAndTouchesNoOthers) {
    const Transform start{{0.1F, 1.2345678F, 0}, Quat(Vec3(1, 2, 3)), {0.33333334F, 1, 1}};
    const Transform after = moved(start, Mat4(1), {}, {.shift = {0.2F, 0, 0}});
    EXPECT_EQ(after.position, Vec3(0.3F, 1.2345678F, 0));
    EXPECT_EQ(after.rotation, start.rotation);
    EXPECT_EQ(after.scale, start.scale);
}

TEST(GizmoDrag, KeepsThePointThatWasHeldUnderTheMouseInSpace) {
    const Lens lens = EditorCamera{.flat = false}.lens({800, 600});
    const Gizmo gizmo{Tool::Move, {1, 0, 2}};
    GizmoDrag along(gizmo, Grip::Y, lens, lens.project({1, 0.5F, 2}).value());
    EXPECT_THAT(along.follow(lens, lens.project({1, 2.5F, 2}).value(), {}).shift, IsNear(Vec3(0, 2, 0), 1e-3F));
    GizmoDrag across(gizmo, Grip::ZX, lens, lens.project({1, 0, 2}).value());
    EXPECT_THAT(across.follow(lens, lens.project({-2, 0, 3}).value(), {}).shift, IsNear(Vec3(-3, 0, 1), 1e-3F));
    // Above the horizon the ground is not seen.
    EXPECT_THAT(across.follow(lens, {400, -5000}, {}).shift, IsNear(Vec3(-3, 0, 1), 1e-3F));
}

TEST(GizmoDrag, TurnsTheWayOfTheMouseFromEitherSideAndCountsWholeTurns) {
    for (const float pitch : {89.F, -89.F}) {
        const Lens lens = EditorCamera{.flat = false, .pitch = pitch}.lens({800, 600});
        const auto at = [&](int degrees) {
            return lens.project(glm::angleAxis(glm::radians(float(degrees)), Vec3(0, 1, 0)) * Vec3(1, 0, 0)).value();
        };
        GizmoDrag drag({Tool::Rotate}, Grip::Y, lens, at(0));
        for (int degrees = 45; degrees <= 405; degrees += 45) drag.follow(lens, at(degrees), {.degrees = 15});
        EXPECT_EQ(drag.motion().degrees, 405);
    }
}

TEST(GizmoDrag, NeverScalesToNothing) {
    const Lens lens = Lens::of_plane({800, 600}, {0, 0}, 1);
    GizmoDrag drag({Tool::Scale}, Grip::X, lens, {480, 300});
    EXPECT_EQ(drag.follow(lens, {400, 300}, {.factor = 0.5F}).factors, Vec3(0.5F, 1, 1));
    EXPECT_EQ(drag.follow(lens, {320, 300}, {}).factors, Vec3(-1, 1, 1));
}

TEST(GameInput, GivesTheMouseInTheGamesPixelsAndReleasesKeysWithTheFocus) {
    GameInput input;
    const InputEvent events[] = {InputEvent::mouse_position(110, 70), InputEvent::key_down(Key::W),
                                 InputEvent::key_down(Key::MouseLeft), InputEvent::key_up(Key::A),
                                 InputEvent::resize({10, 10})};
    EXPECT_THAT(input.translate(events, {true, false, {100, 50}, 2}),
                ElementsAre(InputEvent::mouse_position(20, 40), InputEvent::key_down(Key::W)));
    EXPECT_THAT(input.translate(events, {}), ElementsAre(InputEvent::key_up(Key::W)));
}

TEST(Icons, EachHasACharacterAndAPictureOfItsOwn) {
    std::set<std::string_view> characters;
    std::set<std::vector<std::uint8_t>> drawn{std::vector<std::uint8_t>(256)};
    for (const IconShape& shape : icon_shapes()) {
        EXPECT_TRUE(characters.insert(shape.character).second) << shape.figures;
        EXPECT_TRUE(drawn.insert(rasterise_icon(shape.figures, 16)).second) << shape.figures;
    }
}

} // namespace
} // namespace orrery::editor
