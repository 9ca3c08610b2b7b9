// What shows only when the modules work together.
#include <orrery/builtins.hpp>
#include <orrery/ecs.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/physics.hpp>
#include <orrery/view.hpp>

#include <gmock/gmock.h>
#include <malloc.h>

#include <algorithm>

namespace orrery {
namespace {

class Builtins : public ::testing::Test {
protected:
    Builtins() { world.set_threads(1); }

    const FramePacket& packet() const { return world.resource<FramePacket>(); }
    Vec3 drawn_at() const { return packet().models.at(0).instances.at(0).matrix[3]; }

    App app;
    World& world = app.import(builtins).world();
};

TEST_F(Builtins, RunInTheirOrderAroundAGamesOwn) {
    app.system("Own", [] {});
    app.system("Slotted", [] {}).after("CameraFollow");
    app.system("Stored", [] {}).phase(OnStore);
    const std::vector<std::string> wanted{
        "InputMovement",       "Timer",        "Own",       "Physics",   "HierarchyTransform",
        "FreeCamera",          "CameraFollow", "Slotted",   "LightSync", "DebugOverlay",
        "DebugColliderRender", "Stored",       "RenderSync"};
    std::vector<std::string> order;
    for (const PipelineStep& step : world.pipeline())
        if (step.kind == PipelineStep::Kind::System && std::ranges::contains(wanted, step.system.name))
            order.emplace_back(step.system.name);
    EXPECT_EQ(order, wanted);
}

TEST_F(Builtins, EndWithRenderSyncInAPhaseOfItsOwn) {
    const auto last_system = [&] {
        std::string name;
        for (const PipelineStep& step : world.pipeline())
            if (step.kind == PipelineStep::Kind::System) name = step.system.name;
        return name;
    };
    EXPECT_EQ(last_system(), "RenderSync");
    app.system("Later", [] {}).phase(world.phase("Late", OnStore));
    world.despawn(world.find_system("RenderSync"));
    EXPECT_EQ(last_system(), "Later");
}

TEST_F(Builtins, FreeADespawnedEntitysBodyLightWireframeAndPicture) {
    world.resource<Debug>().enabled = true;
    const auto held = [&] {
        world.progress();
        return std::vector<std::size_t>{world.resource<Physics3D>().counts().bodies,
                                        world.resource<RenderCounts>().lights, world.resource<Debug>().wireframes,
                                        world.resource<RenderCounts>().meshes};
    };
    const Entity root = world.spawn(Transform{});
    world.spawn(Transform{}, Parent{root}, RigidBody3D{}, Collider3D{}, Light3D{}, Mesh3D{});
    EXPECT_THAT(held(), ::testing::Each(1U));
    world.despawn(root);
    EXPECT_THAT(held(), ::testing::Each(0U));
}

TEST_F(Builtins, LeaveMemoryFlatAsBodiesWithMeshesComeAndGo) {
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    if (in_use() == 0) GTEST_SKIP() << "this allocator keeps no count";
    const auto come_and_go = [&] {
        for (int x = 0; x < 400; ++x)
            for (int z = 0; z < 250; ++z)
                world.spawn(Transform{.position = Vec3(2 * x, 0, 2 * z)}, RigidBody3D{}, Collider3D{}, Mesh3D{});
        world.progress();
        EXPECT_EQ(world.resource<Physics3D>().counts().bodies, 100'000U);
        EXPECT_EQ(world.resource<RenderCounts>().meshes, 100'000U);
        world.despawn_all(world.query<const Mesh3D>());
        world.progress();
    };
    for (int round = 0; round < 3; ++round) come_and_go();
    const std::size_t settled = in_use();
    for (int round = 0; round < 3; ++round) come_and_go();
    EXPECT_LT(in_use(), settled + 100'000);
}

TEST_F(Builtins, DrawABodyEvenlyWithItsCameraAndLightAtAnyFrameRate) {
    const Entity body = world.spawn(Transform{}, Mesh3D{}, Collider3D{}, Camera3D{},
                                    RigidBody3D{.linear_damping = 0, .gravity_factor = 0, .velocity = {6, 0, 0}});
    world.spawn(Transform{.position = {0, 2, 0}}, Parent{body}, Light3D{.type = Light3D::Type::Point});
    for (int frame = 0; frame < 10; ++frame) world.progress(0.007);
    for (const double dt : {0.007, 0.003, 0.021, 0.007, 0.04, 0.001}) {
        const float before = drawn_at().x;
        world.progress(dt);
        EXPECT_NEAR(drawn_at().x - before, 6 * dt, 1e-4);
        EXPECT_EQ(packet().view.eye, drawn_at() + Vec3(0, 0, 3));
        EXPECT_EQ(packet().lights.at(0).position, drawn_at() + Vec3(0, 2, 0));
    }

    world.get<Transform>(body).position.x = 100;
    for (int frame = 0; frame < 6; ++frame) {
        world.progress(0.007);
        EXPECT_NEAR(drawn_at().x, 100.2, 0.201);
    }
}

} // namespace
} // namespace orrery
