#include "picture.hpp"

namespace orrery::testing {
namespace {

using Geometry = PictureTest;

TEST_F(Geometry, NearerHidesFartherAndUpIsUp) {
    packet.view.eye = {0, 0, 10};
    const auto box = shape(Shape3D::Box);
    add_unlit(box, {place({0, 0, 1}), {1, 0, 0}});
    add_unlit(box, {place({0, 0, -1}), {0, 0, 1}});
    add_unlit(box, {place({2, 2, 0}), {0, 1, 0}});
    const Picture picture = take({200, 100});
    EXPECT_EQ(picture.at(100, 50), red);
    EXPECT_EQ(picture.at(124, 26), green);
    EXPECT_EQ(picture.at(124, 74), black);
    EXPECT_EQ(picture.count(blue), 0);
}

TEST_F(Geometry, DepthTellsCloseSurfacesApartFromCentimetresToKilometres) {
    packet.view.eye = {0, 0, 0};
    for (const float distance : {0.03F, 5.0F, 50'000.0F}) {
        packet.models.clear();
        add_unlit(square(), {place({0, 0, -distance}, Vec3(distance)), {0, 1, 0}});
        add_unlit(square(), {place({0, 0, -distance * 1.00001F}, Vec3(distance)), {1, 0, 0}});
        EXPECT_EQ(take().count(green), 96 * 96) << distance;
    }
}

TEST_F(Geometry, ASceneFarFromTheOriginLooksAsItDoesAtIt) {
    packet.lights = {sun({-1, -1, -1})};
    add(shape(Shape3D::Sphere));
    const Picture here = take();
    const Vec3 far(1'000'000, 0, -1'000'000);
    packet.view.eye += far;
    packet.models[0].instances[0].matrix = place(far);
    EXPECT_LT(here.count(black), 96 * 96 - 500);
    EXPECT_EQ(take().pixels_unlike(here, 12), 0);
}

TEST_F(Geometry, EdgesAreSmoothedUnlessTheQualityIsFast) {
    add_unlit(square(), {glm::rotate(place({0, 0, 0}, Vec3(0.7F)), 0.3F, Vec3(0, 0, 1))});
    const auto grey = [](Rgb pixel) { return pixel != black && pixel != white; };
    const Picture smooth = take();
    EXPECT_GT(smooth.count(grey), 120);
    options.quality = RenderQuality::Fast;
    restart();
    EXPECT_EQ(take().count(grey), 0);
}

TEST_F(Geometry, TenThousandCopiesAreOneDrawCallAPass) {
    packet.lights = {sun({-1, -2, -1})};
    packet.view.eye = {0, 0, 30};
    ModelBatch& batch = packet.models.emplace_back(shape(Shape3D::Box));
    for (int y = -50; y < 50; ++y)
        for (int x = -50; x < 50; ++x) batch.instances.push_back({place(Vec3(x, y, 0) * 0.2F, Vec3(0.1F))});
    EXPECT_LT(take().count(black), 96 * 96 / 2);
    const RenderStats stats = renderer().stats();
    EXPECT_EQ(stats.instances, 10'000);
    EXPECT_EQ(stats.draw_calls, 1);
    EXPECT_EQ(stats.shadow_passes, 1);
    EXPECT_EQ(stats.shadow_draw_calls, 1);
}

TEST_F(Geometry, WhatIsOutOfViewIsCulledAndWhatReachesIntoItIsNot) {
    ModelBatch& batch = add_unlit(shape(Shape3D::Box), {place({0, 0, 9})});
    for (const Vec3 away : {Vec3(3, 0, 0), Vec3(-3, 0, 0), Vec3(0, 3, 0), Vec3(0, -3, 0)})
        batch.instances.push_back({place(away)});
    EXPECT_EQ(take().count(black), 96 * 96);
    EXPECT_EQ(renderer().stats().draw_calls, 0);

    batch.instances.push_back({glm::scale(glm::rotate(place({50, 0, 0}), glm::radians(90.0F), {0, 0, 1}), {1, 99, 1})});
    EXPECT_EQ(take().at(Vec3(0.8F, 0, 0.5F)), white);
    EXPECT_EQ(renderer().stats().instances, 1);
}

TEST_F(Geometry, MirroredCopiesAndPartsAreNotInsideOut) {
    packet.lights = {sun({-1, -2, -3})};
    look({2, 2, 2}, {0, 0, 0});
    for (const bool double_sided : {false, true}) {
        packet.models = {{.model = shape(Shape3D::Box, {.double_sided = double_sided}), .instances = {{}}}};
        const Picture plain = take();
        EXPECT_GT(plain.at(Vec3(0, 0, 0.5F)).r, 200);
        const Vec3 same(1), mirror(-1, 1, 1);
        for (const auto& [copy, part] : {std::pair{mirror, same}, {same, mirror}, {mirror, mirror}, {-same, same}}) {
            const auto box = shape(Shape3D::Box, {.double_sided = double_sided});
            box->parts[0].matrix = place({}, part);
            packet.models = {{.model = box, .instances = {{place({}, copy)}}}};
            EXPECT_EQ(take().pixels_unlike(plain, 8), 0);
        }
    }
}

TEST_F(Geometry, TheBackOfASurfaceShowsOnlyIfItIsDoubleSidedAndIsLitAsItFaces) {
    packet.lights = {sun({0, 0, 1})};
    look({0, 0, -3}, {0, 0, 0});
    add(square());
    EXPECT_EQ(take().at(48, 48), black);
    add(square({.double_sided = true}));
    EXPECT_THAT(take().at(48, 48), about(white, 16));
}

TEST_F(Geometry, AStretchedMeshIsLitByItsTrueNormals) {
    packet.lights = {sun({0, -1, 0}, 0.5F)};
    add(shape(Shape3D::Sphere), {place({}, {2, 2, 0.2F})});
    // On x² + y² + 100 z² = 1, the normal is along (x, y, 100 z).
    const Vec3 point(0, 0.7F, std::sqrt(1 - 0.49F) / 10);
    EXPECT_NEAR(take().at(point).r, srgb(0.5 * glm::normalize(point * Vec3(1, 1, 100)).y), 6);
}

TEST_F(Geometry, ScalesOfNothingAndOfTooMuchDoNoHarm) {
    packet.lights = {sun({0, 0, -1})};
    ModelBatch& batch = add(shape(Shape3D::Box), {place({}, {1, 1, 0})});
    const Picture flat = take();
    EXPECT_THAT(flat.at(48, 48), about(white, 16));
    for (const Vec3 scale : {Vec3(0), Vec3(1, 0, 0), Vec3(1e-30F), Vec3(3e38F), Vec3(NAN)})
        batch.instances.push_back({place({0, 0, 1}, scale)});
    EXPECT_EQ(take().pixels_unlike(flat, 0), 0);
}

TEST_F(Geometry, LinesAndPointsAreDrawn) {
    auto model = std::make_shared<Model>();
    model->materials = {{.unlit = true}};
    model->meshes = {{Mesh::Topology::Lines, {{{-1, 0.5F, 0}}, {{1, 0.5F, 0}}}, {0, 1}},
                     {Mesh::Topology::Points, {{{0, -0.5F, 0}}}, {0}}};
    model->parts = {{0}, {1}};
    update_bounds(*model);
    add(model);
    const Picture picture = take();
    EXPECT_GT(picture.at(Vec3(0.7F, 0.5F, 0)).r, 180);
    EXPECT_EQ(picture.at(Vec3(0, -0.5F, 0)), white);
    EXPECT_GT(picture.count(black), 96 * 96 - 200);
}

TEST_F(Geometry, AWireframeIsLinesInItsColourOverTheModels) {
    add_unlit(square(), {place({0, 0, 1}), {0, 0, 1}});
    packet.wireframes = {{.model = shape(Shape3D::Box), .instances = {{Mat4(1), {1, 0, 0}}}}};
    const Picture picture = take({200, 200});
    const auto reddish = [](Rgb pixel) { return pixel.r > 180; };
    EXPECT_GT(picture.count(reddish), 600);
    EXPECT_LT(picture.count(reddish), 2500);
    EXPECT_PRED1(reddish, picture.at(Vec3(0.5F, 0, 0.5F)));
    EXPECT_PRED1(reddish, picture.at(Vec3(0.5F, 0, -0.5F)));
    EXPECT_EQ(picture.at(Vec3(0.2F, 0, 0.5F)), blue);
}

TEST_F(Geometry, LinesThatPassTheCameraOrEndFarOutsideThePictureAreDrawn) {
    const auto stroke = [](Mesh::Topology topology, std::vector<std::uint32_t> indices, Vec3 end) {
        auto model = std::make_shared<Model>();
        model->materials = {{.unlit = true}};
        model->meshes = {{topology, {{{-180, 20, -600}}, {end}, {end - Vec3(0, 40, 0)}}, std::move(indices)}};
        model->parts = {{}};
        update_bounds(*model);
        return std::vector<ModelBatch>{{.model = model, .instances = {{}}}};
    };
    const auto expect_only_lines = [&](Vec3 end) {
        const Picture picture = take({640, 360});
        EXPECT_GT(picture.at(glm::mix(Vec3(-180, 20, -600), end, 200 / (end.z + 600))).r, 100) << end.z;
        EXPECT_GT(picture.count(black), 640 * 360 - 1500) << end.z;
    };
    packet.view.eye = {0, 0, 0};
    for (const Vec3 end : {Vec3(-180, 20, 300), Vec3(-180, 20, -0.021F)}) {
        packet.models.clear();
        packet.wireframes = stroke(Mesh::Topology::Triangles, {0, 1, 2}, end);
        expect_only_lines(end);
        packet.wireframes = stroke(Mesh::Topology::Lines, {0, 1}, end);
        expect_only_lines(end);
        std::swap(packet.models, packet.wireframes);
        expect_only_lines(end);
    }
}

TEST_F(Geometry, TheNegativeScaleSampleShowsItsTicksAndNoCrosses) {
    const char* data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    Diagnostics warnings;
    auto model =
        read_model(std::filesystem::path(data) / "gltf/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb", warnings);
    ASSERT_TRUE(model);
    add(std::make_shared<Model>(std::move(*model)));
    packet.view = {.eye = {0, 0, 60}, .fov = 10};
    packet.sky_light = packet.ground_light = Vec3(0.1F);
    packet.lights = {sun({0, -1, -1})};
    const Picture picture = take({300, 300});
    EXPECT_EQ(picture.count([](Rgb pixel) { return pixel.r > pixel.g + 30; }), 0);
    for (const float x : {0.0F, 1.9F, 3.8F}) {
        for (const float y : {1.5F, 2.7F}) {
            int tick = 0;
            for (int i = -8; i <= 8; ++i) {
                const Rgb pixel = picture.at(Vec3(x, y + 0.05F * static_cast<float>(i), 0));
                tick += pixel.g > std::max(pixel.r, pixel.b) + 20 ? 1 : 0;
            }
            EXPECT_GT(tick, 0) << x << ' ' << y;
        }
    }
    // The white spheres, of which the second is mirrored.
    for (const float x : {1.0F, 3.0F})
        EXPECT_GT(picture.at(Vec3(x, -0.7F, 0.4F)).r, picture.at(Vec3(x, -1.4F, 0.3F)).r + 80) << x;
}

} // namespace
} // namespace orrery::testing
