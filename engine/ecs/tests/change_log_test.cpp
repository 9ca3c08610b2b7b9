#include "fixtures.hpp"

#include <memory>

namespace orrery::test {
namespace {

template <class T>
class Changes : public ::testing::Test {
protected:
    Changes() {
        for (Entity& entity : entities) entity = world.spawn(T{});
        log = std::make_unique<ChangeLog>(world, world.component<T>());
    }

    std::unique_ptr<ChangeLog> log; // outlives the world
    World world;
    std::vector<Entity> entities = std::vector<Entity>(5000);
};
using Storages = ::testing::Types<A, Sparse>;
TYPED_TEST_SUITE(Changes, Storages);

TYPED_TEST(Changes, AreExactToTheEntityAndReportedOnce) {
    World& world = this->world;
    const std::vector<Entity>& entities = this->entities;
    world.get<TypeParam>(entities[4500]).value = 1;
    world.set(entities[3], TypeParam{2});
    world.set(entities[3], TypeParam{3});
    world.get<const TypeParam>(entities[9]);
    const Entity added = world.spawn(TypeParam{});
    EXPECT_THAT(this->log->take(), ElementsAre(entities[3], entities[4500], added));
    EXPECT_THAT(this->log->take(), IsEmpty());
}

TYPED_TEST(Changes, CoverTheRowsThatASystemTakesByReference) {
    World& world = this->world;
    world.add<Tag>(this->entities[7]);
    world.add<SparseTag>(this->entities[9]);
    world.system("Tagged", [](TypeParam&, With<Tag>) {});
    world.system("Marked", [](TypeParam&, With<SparseTag>) {});
    world.system("Reader", [](const TypeParam&) {});
    world.progress();
    EXPECT_THAT(this->log->take(), ElementsAre(this->entities[7], this->entities[9]));
}

TYPED_TEST(Changes, ThroughMutCountOnlyWhenWritten) {
    const Entity chosen = this->entities[11];
    this->world.system("Some", [chosen](Entity entity, Mut<TypeParam> value) {
        if (entity == chosen && value->value == 0) value.write().value = 1;
    });
    this->world.progress();
    EXPECT_THAT(this->log->take(), ElementsAre(chosen));
}

TYPED_TEST(Changes, StopWhereALoopBreaksAndFollowRowsThatMove) {
    World& world = this->world;
    const std::vector<Entity>& entities = this->entities;
    for (auto [entity, value] : world.query<Entity, TypeParam>())
        if (entity == entities[2]) break;
    world.add<B>(entities[1]); // the last row, which was not written, fills its place
    world.despawn(entities[0]);
    EXPECT_THAT(this->log->take(), ElementsAre(entities[1], entities[2]));
}

TYPED_TEST(Changes, ReachEachLogSeparately) {
    World& world = this->world;
    {
        ChangeLog second(world, world.component<TypeParam>());
        world.query<TypeParam>().each([](TypeParam&) {});
        EXPECT_EQ(second.take(), this->entities);
    }
    EXPECT_EQ(this->log->take(), this->entities);
}

} // namespace
} // namespace orrery::test
