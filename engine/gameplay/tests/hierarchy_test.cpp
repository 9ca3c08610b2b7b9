#include <orrery/gameplay.hpp>

#include <gtest/gtest.h>

using namespace orrery;

namespace {

class HierarchyTransform : public testing::Test {
protected:
    HierarchyTransform() { app.import(gameplay); }

    static Transform at(float x) { return {.position = {x, 0, 0}}; }
    Vec3 place(Entity entity) const { return world.get<const WorldTransform>(entity).position(); }

    App app;
    World& world = app.world();
};

} // namespace

TEST_F(HierarchyTransform, ChildrenFollowInTheSameFrameWhateverTheirOrder) {
    const Entity hand = world.spawn(at(1)), arm = world.spawn(at(1));
    const Entity body = world.spawn(Transform{{10, 0, 0}, rotation_from_degrees({0, 0, 90}), {2, 2, 1}}, Velocity{4});
    world.set_parent(hand, arm);
    world.set_parent(arm, body);
    for (const float x : {11.0F, 12.0F}) {
        world.progress(0.25);
        EXPECT_LT(glm::distance(place(hand), Vec3(x, 4, 0)), 1e-5);
    }
    EXPECT_EQ(world.get<Transform>(hand).position, Vec3(1, 0, 0));
    EXPECT_FALSE(world.has<WorldTransform>(body));
}

TEST_F(HierarchyTransform, AttachingAndDetachingShowInTheSameFrame) {
    const Entity parent = world.spawn(at(10)), child = world.spawn(at(1));
    const Entity grandchild = world.spawn(at(100), Parent{child});
    app.system("Toggle", [=](Res<const Time> time, Commands<> commands) {
        commands.set_parent(child, time->frame == 1 ? parent : Entity());
    });
    std::vector<float> seen;
    app.system("Draw",
               [&](Query<const Transform, const WorldTransform*> all) {
                   for (const Entity entity : {child, grandchild}) {
                       const auto [local, global] = all.get(entity);
                       seen.push_back(global ? global->position().x : local.position.x);
                   }
               })
        .phase(PreStore);
    run_headless(app, {.frames = 2});
    EXPECT_EQ(seen, (std::vector<float>{11, 111, 1, 101}));
    EXPECT_FALSE(world.has<WorldTransform>(child));
}

TEST_F(HierarchyTransform, AnEntityWithoutATransformPassesItsParentsOn) {
    const Entity group = world.spawn(Parent{world.spawn(at(10))});
    const Entity leaf = world.spawn(at(1), Parent{group});
    const Entity loose = world.spawn(at(2), Parent{world.spawn()});
    world.progress();
    EXPECT_EQ(place(group).x, 10);
    EXPECT_EQ(place(leaf).x, 11);
    EXPECT_EQ(place(loose).x, 2);
}

TEST_F(HierarchyTransform, GivesTheProductOfTheMatrices) {
    Random random(3);
    const auto any = [&](float range) {
        return Vec3(random.between(-range, range), random.between(-range, range), random.between(-range, range));
    };
    for (int i = 0; i < 100; ++i) {
        Entity entity;
        Mat4 product(1);
        for (int depth = 0; depth < 3; ++depth) {
            const Transform local{any(10), rotation_from_degrees(any(180)), any(2)};
            entity = entity ? world.spawn(local, Parent{entity}) : world.spawn(local);
            product *= local.matrix();
        }
        world.progress();
        for (int column = 0; column < 4; ++column)
            EXPECT_LT(glm::distance(world.get<const WorldTransform>(entity).matrix[column], product[column]), 1e-4);
    }
}

TEST_F(HierarchyTransform, AChainMayBeAnyDepth) {
    Entity last = world.spawn(at(1));
    for (int i = 1; i < 200'000; ++i) last = world.spawn(at(1), Parent{last});
    world.progress();
    EXPECT_EQ(place(last).x, 200'000);
}
