#include "level.hpp"

namespace test {
namespace {

struct SolidMaps : LevelTest {
    Tilemap& tiles(Entity entity) { return world.get<Tilemap>(entity); }
    bool is_solid(Vec2 point) const { return !physics.overlaps(Circle{0}, 0, point).empty(); }
};

TEST_F(SolidMaps, NothingThatSlidesOrRollsCatchesOnASeam) {
    std::string uneven;
    for (int i = 0; i < 80; ++i) uneven += "## ";
    const Entity level = map({std::string(90, '#') + "-----" + std::string(145, '#'), uneven});
    world.get<TilemapCollider>(level).friction = 0;
    std::vector<Entity> sliders;
    for (const bool ccd : {false, true})
        for (const Shape2D& shape : {Shape2D(Box{12, 12}), Shape2D(Circle{6}), Shape2D(Capsule{2, 4})})
            sliders.push_back(world.spawn(
                at(20.F * static_cast<float>(sliders.size() + 1), 5.8F),
                RigidBody2D{.fixed_rotation = std::holds_alternative<Capsule>(shape), .ccd = ccd, .velocity = {800, 0}},
                Collider2D{shape}));
    for (int frame = 0; frame < 240; ++frame) {
        play();
        for (const Entity one : sliders) {
            ASSERT_TRUE(is_near({velocity(one), 0}, {800, 0, 0}, 0.5F)) << "at " << position(one).x;
            ASSERT_NEAR(position(one).y, 5.8, 0.3);
        }
    }
    EXPECT_EQ(began.size(), sliders.size());
    EXPECT_THAT(ended, IsEmpty());
}

TEST_F(SolidMaps, ABallRollsEvenlyDownASlopeOfTiles) {
    std::vector<std::string> rows(40);
    for (std::size_t y = 0; y < 40; ++y) rows[y] = std::string(39 - y, ' ') + '/' + std::string(y + 1, '#');
    map(rows);
    const Entity ball = disc(630 - 6 * std::numbers::sqrt2_v<float>, -10, 6);
    for (int frame = 1; frame <= 100; ++frame) {
        play();
        ASSERT_NEAR(velocity(ball).x, velocity(ball).y, 0.5) << frame;
    }
    EXPECT_NEAR(glm::length(velocity(ball)), 980 * std::sqrt(0.5) * 2 / 3 * 100 / 60, 8);
}

TEST_F(SolidMaps, WhatIsThrownAboutARoomStaysInIt) {
    std::vector<std::string> rows(44, std::string(72, '#'));
    for (std::size_t y = 6; y < 38; ++y) rows[y].replace(6 + y % 3, 58, 58, ' ');
    map(rows);
    Random random(11);
    std::vector<Entity> thrown;
    for (int i = 0; i < 60; ++i) {
        const float size = random.between(4, 20);
        const Shape2D shapes[] = {Box{size, 24 - size}, Circle{size / 2}, Capsule{size, 3},
                                  Triangle{{-size, 0}, {6, -6}, {6, 6}}};
        const RigidBody2D how{.velocity = {random.between(-900, 900), random.between(-900, 900)},
                              .angular_velocity = random.between(-9, 9)};
        thrown.push_back(
            world.spawn(at(random.between(200, 950), random.between(-550, -150)), how, Collider2D{shapes[i % 4]}));
    }
    play(400);
    for (const Entity one : thrown)
        for (const Entity touched : physics.overlaps(Circle{0}, 0, position(one)))
            EXPECT_FALSE(world.has<Tilemap>(touched));
    for (const Entity one : thrown) EXPECT_TRUE(is_near(position(one), {570, -350, 0}, 550));
}

TEST_F(SolidMaps, AChangedCellCountsAtTheNextStep) {
    const Entity level = map({"#####"}), one = disc(40, 6, 6);
    play(60);
    ASSERT_FALSE(physics.is_awake(one));
    tiles(level).layers[0].cells.set({2, 0}, 0);
    tiles(level).layers[0].cells.set({-300, 700}, 1);
    play(2);
    EXPECT_LT(velocity(one).y, -10);
    EXPECT_TRUE(is_solid({-300 * 16 + 8, -700 * 16 - 8}));
    EXPECT_TRUE(is_solid({24, -8}));
}

TEST_F(SolidMaps, AnEditThatChangesNoShapeWakesNothing) {
    const Entity level = map({"#####"}), one = disc(40, 6, 6);
    play(60);
    tiles(level).layers[0].cells.set({2, 0}, 7);
    tiles(level).layers[0].opacity = 0.5F;
    play();
    EXPECT_FALSE(physics.is_awake(one));
}

TEST_F(SolidMaps, LayersAreSolidByMarkOrByName) {
    const Entity level = map({"#-"});
    world.get<TilemapCollider>(level) = {};
    play();
    EXPECT_FALSE(is_solid({8, -8}) || is_solid({24, -8}));
    tiles(level).layers[1].collision = true;
    tiles(level).layers[1].visible = false;
    tiles(level).layers[1].offset = {100, 0};
    world.get<TilemapCollider>(level).solid = {"rok"};
    play();
    EXPECT_FALSE(is_solid({8, -8}));
    EXPECT_TRUE(is_solid({124, -8}));
    EXPECT_THAT(logged, ElementsAre(HasSubstr(R"(no layer of tiles named "rok" (did you mean "rock"?))")));
    world.remove<TilemapCollider>(level);
    play();
    EXPECT_FALSE(is_solid({124, -8}));
}

TEST_F(SolidMaps, ATilesOwnShapeMayBeFlippedAndConcave) {
    const Entity level = map({"/"});
    tiles(level).layers[0].cells.set({0, 0}, 2 | tile_flip_x);
    play();
    EXPECT_TRUE(is_solid({2, -6}));
    EXPECT_FALSE(is_solid({14, -6}));
    tiles(level).tilesets[0].tiles[0].shapes[0].points = {{0, 0},  {0, 16},  {4, 16},  {4, 4},
                                                          {12, 4}, {12, 16}, {16, 16}, {16, 0}};
    play();
    EXPECT_TRUE(is_solid({2, -2}) && is_solid({14, -2}) && is_solid({8, -14}));
    EXPECT_FALSE(is_solid({8, -6}));
}

TEST_F(SolidMaps, OnAnyGridAndAtAnyPoseAPointIsSolidIfItsCellIs) {
    Random random(2);
    const Entity level = map({});
    transform(level) = turned(30, 40, 0.4F);
    transform(level).scale = {-2, 1.5F, 1};
    for (int i = 0; i < 900; ++i) tiles(level).layers[0].cells.set(Cell(random.below(40), random.below(40)) - 20, 1);
    using enum MapOrientation;
    for (const MapOrientation orientation : {Orthogonal, Isometric, Staggered, Hexagonal, Oblique})
        for (const StaggerAxis axis : {StaggerAxis::X, StaggerAxis::Y}) {
            Tilemap& edited = tiles(level);
            edited.orientation = orientation;
            edited.stagger_axis = axis;
            edited.tile_size = {32, 20};
            edited.hex_side = 8;
            edited.skew = {5, 3};
            play();
            const Tilemap& shown = world.get<const Tilemap>(level);
            for (int i = 0; i < 300; ++i) {
                const Vec2 point(random.between(-300, 300), random.between(-300, 300));
                const Cell cell = shown.cell_at(point, world.get<const Transform>(level).matrix()).value();
                ASSERT_EQ(is_solid(point), shown.layers[0].cells.get(cell) != 0)
                    << int(orientation) << ' ' << int(axis);
            }
        }
}

TEST_F(SolidMaps, ARayIntoASeamOrACornerHitsTheOutline) {
    map({"#", std::string(64, '#')});
    play();
    const Hit2D seam = physics.cast_ray({{512, 50}, {0, -1}}).value();
    EXPECT_EQ(seam.normal, Vec2(0, 1));
    EXPECT_NEAR(seam.distance, 66, 1e-4);
    EXPECT_TRUE(is_near({physics.cast_ray({{26, -6}, {-1, -1}}).value().point, 0}, {16, -16, 0}, 1e-4F));
}

} // namespace
} // namespace test
