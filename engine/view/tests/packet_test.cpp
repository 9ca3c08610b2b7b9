#include "scratch.hpp"
#include "stage.hpp"

#include <orrery/assets.hpp>
#include <orrery/ecs/trace.hpp>
#include <orrery/scene.hpp>

#include <thread>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Type = Light3D::Type;

namespace {

struct Packet : Stage {
    const Assets& files = world.resource<Assets>();
    Scratch folder;

    std::string image_file() const {
        return folder.write("dot.png", encode_png({.width = 1, .height = 1, .pixels = {255, 0, 0, 255}})).string();
    }
    void spawn_one_of_each() {
        debug.enabled = true;
        world.spawn(at(7), Mesh3D{}, Camera3D{}, Light3D{.type = Type::Point}, Collider3D{});
    }
    /// Of all the wireframes' lines.
    std::vector<Vec3> wire_points() const {
        std::vector<Vec3> points;
        for (const ModelBatch& batch : packet.wireframes)
            for (const Instance& instance : batch.instances)
                for (const Vertex& vertex : batch.model->meshes[0].vertices)
                    points.emplace_back(instance.matrix * Vec4(vertex.position, 1));
        return points;
    }
    Vec3 wire_reach() const {
        Vec3 reach(0);
        for (const Vec3 point : wire_points()) reach = glm::max(reach, point);
        return reach;
    }
};
using Meshes = Packet;
using Lights = Packet;
using Wireframes = Packet;
using Overlay = Packet;

struct CountingTracer : Tracer {
    void record(const TraceSpan& span) override { frames += span.name == "RenderSync"; }
    int frames = 0;
};

} // namespace

TEST_F(Packet, SystemsRunInTheirOrder) {
    app.system("Mine", [] {}).phase(OnStore);
    app.system("Between", [] {}).after("CameraFollow");
    std::vector<std::string> names;
    for (const PipelineStep& step : world.pipeline())
        if (step.kind == PipelineStep::Kind::System) names.push_back(step.system.name);
    names.erase(names.begin(), std::ranges::find(names, "HierarchyTransform"));
    EXPECT_THAT(names, ElementsAre("HierarchyTransform", "DrawnPose", "FreeCamera", "CameraFollow", "Between",
                                   "LightSync", "DebugOverlay", "DebugColliderRender", "Mine", "RenderSync"));
}

TEST_F(Packet, ShowsALoadedGameBeforeItsFirstFrame) {
    image_file();
    folder.write("project.json", R"({"settings": {"background_color": [0.5, 0, 0]}})");
    folder.write("main.scene", R"({"entities": [
        {"name": "A", "components": {"transform": {"position": [1, 2, 3]}, "camera_3d": {}, "light_3d": {}}},
        {"parent": "A", "components": {"mesh_3d": {"texture_id": "dot.png"}, "collider_3d": {}}}]})");
    debug.enabled = true;
    ASSERT_TRUE(load_game(app, folder.path));
    EXPECT_EQ(packet.background.r, 0.5F);
    EXPECT_TRUE(near(packet.view.eye, {1, 2, 6}));
    EXPECT_TRUE(near(meshes().at(0).matrix[3], {1, 2, 3}));
    EXPECT_EQ(packet.models[0].texture->width, 1U);
    EXPECT_EQ(packet.texts.size(), 1U);
    EXPECT_EQ(world.tracer(), nullptr);

    std::string text = dump(app);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    EXPECT_THAT(text, HasSubstr(R"("view":{"eye":[1.0,2.0,6.0],"forward":[0.0,0.0,-1.0]})"));
    EXPECT_THAT(text, HasSubstr(R"("render":{"meshes":1,"lights":1})"));
    EXPECT_THAT(text, HasSubstr(R"({"enabled":true,"free_camera":false,"cursor_locked":false,"wireframes":1})"));
}

TEST_F(Packet, ALoadDuringAFrameDoesNotApplyItsInputTwice) {
    const auto file = folder.write("more.scene", R"({"entities": [{"components": {"mesh_3d": {}}}]})");
    app.system("Load", [&](World&) { ASSERT_TRUE(load_scene(app, file)); });
    hold(Key::F3);
    EXPECT_TRUE(debug.enabled);
    EXPECT_EQ(counts.meshes, 1U);
}

TEST_F(Packet, IsNoPartOfTheHashAndTheDumpIsTheSameOnAnyThreads) {
    const auto run = [](unsigned threads, std::span<const char* const> disabled) {
        App other;
        World& w = other.import(hierarchy_transform_system).import(view_3d).world();
        w.set_threads(threads);
        w.set_grain(0);
        w.resource<Debug>().enabled = true;
        for (const char* name : disabled) w.disable(w.find_system(name));
        w.spawn(at(7), Mesh3D{}, Camera3D{}, Light3D{}, Collider3D{});
        for (int i = 0; i < 5; ++i) w.progress();
        return std::pair(other.hash(), dump(other));
    };
    EXPECT_EQ(run(1, {}), run(4, {}));
    const std::array all{"CameraFollow", "LightSync", "DebugOverlay", "DebugColliderRender", "RenderSync"};
    EXPECT_EQ(run(1, {}).first, run(1, all).first);
}

TEST_F(Packet, ADisabledSystemTakesOnlyItsOwnPartOutOfThePicture) {
    spawn_one_of_each();
    for (const std::string_view name :
         {"FreeCamera", "CameraFollow", "LightSync", "DebugOverlay", "DebugColliderRender", "RenderSync"}) {
        SCOPED_TRACE(name);
        play();
        disable(name);
        play(2);
        EXPECT_TRUE(near(packet.view.eye, {7, 0, 3}));
        ASSERT_EQ(packet.lights.size(), 1U);
        EXPECT_EQ(packet.lights[0].type, name == "LightSync" ? Type::Directional : Type::Point);
        EXPECT_EQ(packet.texts.size(), name != "DebugOverlay");
        EXPECT_EQ(packet.wireframes.size(), name != "DebugColliderRender");
        EXPECT_EQ(debug.wireframes, name != "DebugColliderRender");
        EXPECT_EQ(meshes().size(), name != "RenderSync");
        world.enable(world.find_system(name));
    }
    play();
    EXPECT_EQ(meshes().size(), 1U);
}

TEST_F(Packet, ASystemCanBeReplacedOrHaveOneSlottedAfterIt) {
    spawn_one_of_each();
    app.system("Shake", [](Res<Viewpoint> view) { view->eye.y += 1; }).after("CameraFollow");
    app.system("MyLights", [](Res<FramePacket> out) { out->lights.resize(100, {.radius = 3}); }).after("LightSync");
    world.despawn(world.find_system("LightSync"));
    world.despawn(world.find_system("RenderSync"));
    app.system("MySync", [](Res<FramePacket> out, Res<const Viewpoint> view) { finish_packet(*out, *view); })
        .phase(OnRender);
    app.finish_load();
    play(3);
    EXPECT_TRUE(near(packet.view.eye, {7, 1, 3}));
    EXPECT_EQ(packet.lights.size(), max_lights);
    EXPECT_EQ(packet.lights[0].radius, 3);
}

TEST_F(Packet, WhatAGameAddsLastsOneFrame) {
    spawn_one_of_each();
    const auto add = [](Res<FramePacket> out, Res<const Assets> assets) {
        out->texts.push_back({.text = "Score"});
        out->lights.emplace_back();
        out->models.push_back({.model = assets->shape(Shape3D::Sphere), .instances = {{}}});
        out->wireframes.push_back(out->models.back());
    };
    app.system("Early", add);
    app.system("Late", add).after("RenderSync");
    const auto sizes = [&] {
        return std::vector{packet.texts.size(), packet.lights.size(), meshes().size(), packet.wireframes.size()};
    };
    play(3);
    EXPECT_THAT(sizes(), ElementsAre(3, 3, 3, 3));
    disable("Early");
    disable("Late");
    play();
    EXPECT_THAT(sizes(), ElementsAre(1, 1, 1, 1));
}

TEST_F(Packet, IsWholeAgainAfterAGameEmptiesIt) {
    spawn_one_of_each();
    play();
    packet.models[0].instances.clear();
    packet.wireframes.clear();
    play();
    EXPECT_EQ(meshes().size(), 1U);
    EXPECT_EQ(instances(packet.wireframes).size(), 1U);
}

TEST_F(Meshes, ShareABatchUnlessModelTextureOrLightingDiffer) {
    for (int i = 0; i < 100; ++i) world.spawn(at(0), Mesh3D{.color = {static_cast<float>(i)}});
    world.spawn(Mesh3D{.shape = Shape3D::Sphere});
    world.spawn(Mesh3D{.unlit = true});
    const Entity textured =
        world.spawn(Mesh3D{.texture_id = image_file(), .metallic = 0.5F, .roughness = 0.25F, .texture_repeat = {4, 2}});
    play();
    ASSERT_EQ(packet.models.size(), 4U);
    EXPECT_EQ(packet.models[0].instances.size(), 100U);
    EXPECT_EQ(packet.models[1].model, files.shape(Shape3D::Sphere));
    EXPECT_TRUE(packet.models[2].unlit);
    const Instance last = packet.models[3].instances.at(0);
    const Material& material = packet.models[3].model->materials.at(0);
    EXPECT_EQ(last.metallic * material.metallic, 0.5F);
    EXPECT_EQ(last.roughness * material.roughness, 0.25F);
    EXPECT_EQ(last.uv_scale, Vec2(4, 2));

    world.get<Mesh3D>(textured).texture_id.clear();
    play();
    EXPECT_EQ(packet.models.size(), 3U);
    EXPECT_EQ(packet.models[0].instances.size(), 101U);
    EXPECT_EQ(counts.meshes, 103U);
}

TEST_F(Meshes, ShowPlaceholdersForMissingFilesWithAMessageEach) {
    world.spawn_batch(3, Mesh3D{.source = (folder.path / "gone.glb").string()});
    world.spawn_batch(3, Mesh3D{.texture_id = (folder.path / "gone.png").string()});
    play(3);
    EXPECT_EQ(packet.models.at(0).model, files.placeholder_model());
    EXPECT_EQ(packet.models.at(1).texture, files.placeholder_image());
    EXPECT_THAT(logged, ElementsAre(HasSubstr("gone.glb"), HasSubstr("gone.png")));
}

TEST_F(Meshes, HoldAFileUntilItsLastEntityGoes) {
    const Mesh3D mesh{.texture_id = image_file()};
    const Entity first = world.spawn(mesh);
    play();
    const std::weak_ptr<const Image> image = packet.models.at(0).texture;
    world.despawn(first);
    const Entity second = world.spawn(mesh);
    play();
    EXPECT_FALSE(image.expired());
    world.despawn(second);
    play();
    EXPECT_TRUE(image.expired());
    EXPECT_EQ(files.size(), 0U);
    EXPECT_THAT(packet.models, IsEmpty());
}

TEST_F(Meshes, OfAFirstPersonViewerOnlyCastShadows) {
    const Entity viewer = world.spawn(at(0), Mesh3D{}, Camera3D{});
    const Entity arm = world.spawn(at(0), Mesh3D{}, Parent{viewer});
    world.spawn(at(0), Mesh3D{.shown_in_first_person = true}, Parent{arm});
    world.spawn(at(0), Mesh3D{});
    const auto hidden = [&] { return std::ranges::count(meshes(), true, &Instance::shadow_only); };
    play();
    EXPECT_EQ(hidden(), 0);
    hold(Key::Tab);
    EXPECT_EQ(hidden(), 2);
    world.set_parent(arm, {});
    play();
    EXPECT_EQ(hidden(), 1);
    debug.enabled = true;
    hold(Key::Digit0);
    EXPECT_EQ(hidden(), 0);
}

TEST_F(Meshes, ThatDidNotChangeAreNotWrittenAgain) {
    const Entity moving = world.spawn(at(0), Mesh3D{});
    world.spawn(at(1), Mesh3D{});
    play();
    packet.models[0].instances[1].matrix[3].x = 50;
    world.get<Transform>(moving).position.x = 2;
    play();
    EXPECT_EQ(meshes()[0].matrix[3].x, 2);
    EXPECT_EQ(meshes()[1].matrix[3].x, 50);
}

TEST_F(Meshes, WithAColourThatIsNotFiniteAreLeftOutWithOneMessage) {
    const Entity bad = world.spawn(Name{"Bad"}, at(0), Mesh3D{.color = {not_a_number}});
    play();
    world.get<Transform>(bad).position.x = 2;
    play();
    EXPECT_THAT(packet.models, IsEmpty());
    EXPECT_THAT(logged, ElementsAre(AllOf(HasSubstr("Bad"), HasSubstr("mesh_3d.color"))));
}

TEST_F(Lights, TheDefaultOneShinesOnlyInASceneWithNone) {
    const Entity dark = world.spawn(Light3D{.intensity = 0});
    play();
    ASSERT_EQ(packet.lights.size(), 1U);
    EXPECT_EQ(packet.lights[0].color, Vec3(0));
    EXPECT_EQ(counts.lights, 1U);
    world.despawn(dark);
    play();
    ASSERT_EQ(packet.lights.size(), 1U);
    EXPECT_EQ(packet.lights[0].color, Vec3(1));
    EXPECT_EQ(counts.lights, 0U);
}

TEST_F(Lights, BeyondTheLimitTheDirectionalAndTheNearestShineWithOneWarning) {
    const Entity eye = world.spawn(at(0), Camera3D{});
    for (int x = 0; x < 100; ++x) world.spawn(at(static_cast<float>(x)), Light3D{.type = Type::Point});
    world.spawn(at(9000), Light3D{.intensity = 0.2F});
    world.spawn(at(9000), Light3D{.intensity = 2});
    play();
    ASSERT_EQ(packet.lights.size(), 64U);
    EXPECT_EQ(packet.lights[0].color, Vec3(2));
    EXPECT_EQ(packet.lights[1].type, Type::Directional);
    EXPECT_EQ(packet.lights[63].position.x, 61);
    world.get<Transform>(eye).position.x = 99;
    play();
    EXPECT_EQ(packet.lights[63].position.x, 38);
    EXPECT_EQ(counts.lights, 64U);
    EXPECT_THAT(logged, ElementsAre(AllOf(HasSubstr("102"), HasSubstr("64"))));
}

TEST_F(Lights, TurnWithTheirEntityAndAreNotBentByItsScale) {
    world.spawn(Transform{.rotation = rotation_from_degrees({0, 90, 0}), .scale = {1, 9, 1}},
                Light3D{.type = Type::Spot, .direction = {0, -3, 4}, .inner_angle = 80, .outer_angle = 60});
    play();
    const PacketLight light = packet.lights.at(0);
    EXPECT_TRUE(near(light.direction, {0.8, -0.6, 0}));
    EXPECT_NEAR(light.cos_outer, 0.5, 1e-6);
    EXPECT_GT(light.cos_inner, light.cos_outer);
    EXPECT_NEAR(light.cos_inner, 0.5, 1e-4);
}

TEST_F(Lights, ThatCodeMadeMeaninglessAreLeftOutWithAMessageEach) {
    world.spawn(Light3D{.direction = {0, 0, 0}});
    world.spawn(Light3D{.intensity = not_a_number});
    play(3);
    EXPECT_EQ(counts.lights, 0U);
    EXPECT_THAT(logged, ElementsAre(HasSubstr("direction is zero"), HasSubstr("intensity is not finite")));
}

TEST_F(Lights, AmbientOnesAddUpInPlaceOfTheDefault) {
    world.spawn_batch(2, AmbientLight3D{.sky_color = {0, 0, 1}, .ground_color = {1, 0, 0}, .intensity = 0.25F});
    play(2);
    EXPECT_EQ(packet.sky_light, Vec3(0, 0, 0.5));
    EXPECT_EQ(packet.ground_light, Vec3(0.5, 0, 0));
    world.despawn_all(world.query<AmbientLight3D>());
    play();
    EXPECT_EQ(packet.sky_light, FramePacket().sky_light);
}

TEST_F(Wireframes, ComeWithF3AndGoWithTheirEntityOrWithDebug) {
    for (const Shape3D shape : {Shape3D::Box, Shape3D::Capsule, Shape3D::Cylinder, Shape3D::Plane})
        world.spawn(at(0), Collider3D{.shape = shape});
    const Entity ball = world.spawn(Collider3D{.shape = Shape3D::Sphere});
    hold(Key::F3, 20);
    EXPECT_EQ(debug.wireframes, 4U);
    world.despawn(ball);
    play();
    EXPECT_EQ(debug.wireframes, 3U);
    hold(Key::F3);
    EXPECT_EQ(debug.wireframes, 0U);
    EXPECT_THAT(packet.wireframes, IsEmpty());
}

TEST_F(Wireframes, HaveTheirCollidersSizeAndColour) {
    debug.enabled = true;
    const Entity entity = world.spawn(Transform{.scale = {2, 2, 2}}, Mesh3D{.shape = Shape3D::Capsule});
    const std::pair<Shape3D, Vec3> reaches[] = {{Shape3D::Box, {2, 4, 6}},
                                                {Shape3D::Sphere, {4, 4, 4}},
                                                {Shape3D::Cylinder, {4, 6, 4}},
                                                {Shape3D::Capsule, {4, 10, 4}},
                                                {Shape3D::Mesh, {1, 2, 1}}};
    for (const auto& [shape, reach] : reaches) {
        world.set(entity, Collider3D{shape, {1, 2, 3}, 2, 3, false, {0.5F, 0, 0}});
        play();
        EXPECT_TRUE(near(wire_reach(), reach));
        for (const Instance& instance : instances(packet.wireframes)) EXPECT_EQ(instance.color.r, 0.5F);
    }
}

TEST_F(Wireframes, OfAStretchedCapsuleHaveRoundEnds) {
    debug.enabled = true;
    world.spawn(Transform{.scale = {0.5F, 2, 0.5F}}, Collider3D{.shape = Shape3D::Capsule, .half_height = 1.5F});
    play();
    EXPECT_TRUE(near(wire_reach(), {0.25, 4, 0.25}));
    for (const Vec3 point : wire_points())
        ASSERT_NEAR(glm::distance(point, Vec3(0, std::clamp(point.y, -3.75F, 3.75F), 0)), 0.25, 1e-4);
}

TEST_F(Wireframes, AreNotShearedByAParent) {
    debug.enabled = true;
    const Entity parent = world.spawn(Transform{.scale = {3, 1, 1}});
    world.spawn(Transform{.rotation = rotation_from_degrees({0, 0, 45})}, Parent{parent}, Collider3D{});
    play();
    const Mat4 box = instances(packet.wireframes).at(0).matrix;
    EXPECT_NEAR(glm::dot(box[0], box[1]), 0, 1e-5);
    EXPECT_NEAR(glm::determinant(box) * 8, 3, 1e-4);
}

TEST_F(Overlay, ShowsThePaceTheEntitiesAndTheCostliestSystems) {
    app.system("Sloth", [] { std::this_thread::sleep_for(std::chrono::milliseconds(5)); });
    for (int i = 0; i < 8; ++i) app.system("Quick" + std::to_string(i), [] {});
    world.spawn_batch(12, at(0));
    hold(Key::F3, 4);
    const std::string text = packet.texts.at(0).text;
    EXPECT_THAT(text, testing::MatchesRegex("[0-9]+ fps  [0-9.]+ ms\n12 entities(\n *[0-9.]+ ms  [A-Za-z0-9]+){5}"));
    EXPECT_THAT(text, HasSubstr("ms  Sloth"));
}

TEST_F(Overlay, TracesOnlyWhileItIsShownAndPassesSpansOn) {
    play();
    EXPECT_EQ(world.tracer(), nullptr);
    CountingTracer trace;
    world.set_tracer(&trace);
    hold(Key::F3, 3);
    EXPECT_NE(world.tracer(), &trace);
    play();
    hold(Key::F3, 2);
    EXPECT_EQ(world.tracer(), &trace);
    EXPECT_EQ(trace.frames, 6);
    EXPECT_THAT(packet.texts, IsEmpty());
}

TEST_F(Overlay, ForgetsATracerThatWasTakenAway) {
    CountingTracer trace;
    world.set_tracer(&trace);
    hold(Key::F3, 2);
    world.set_tracer(nullptr);
    play(2);
    hold(Key::F3);
    EXPECT_EQ(trace.frames, 2);
    EXPECT_EQ(world.tracer(), nullptr);
}
