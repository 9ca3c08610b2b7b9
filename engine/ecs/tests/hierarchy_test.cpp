#include "fixtures.hpp"

namespace orrery::test {
namespace {

std::vector<Entity> children_of(const World& world, Entity entity) {
    const Children children = world.children(entity);
    return {children.begin(), children.end()};
}

TEST(Hierarchy, ListsChildrenInTheOrderThatTheyJoined) {
    World world;
    const Entity late = world.spawn();
    const Entity root = world.spawn();
    const Entity first = world.spawn(Parent{root});
    const Entity second = world.spawn(Parent{root});
    world.set_parent(late, root);
    EXPECT_THAT(children_of(world, root), ElementsAre(first, second, late));
    world.set_parent(second, first);
    EXPECT_THAT(children_of(world, root), ElementsAre(first, late));
    EXPECT_EQ(world.parent(second), first);
    world.set_parent(second, {});
    EXPECT_FALSE(world.parent(second));
    EXPECT_TRUE(world.children(first).empty());
}

TEST(Hierarchy, RefusesToMakeAnEntityItsOwnAncestor) {
    World world;
    const Entity hen = world.spawn(Name{"Hen"});
    const Entity egg = world.spawn(Name{"Egg"}, Parent{hen});
    const Entity chick = world.spawn(Name{"Chick"}, Parent{egg});
    const std::uint64_t before = world.structure_hash();
    EXPECT_THAT(error_of([&] { world.set_parent(hen, chick); }),
                AllOf(HasSubstr("Hen"), HasSubstr("Chick"), HasSubstr("own ancestor")));
    EXPECT_THAT(error_of([&] { world.set_parent(egg, egg); }), HasSubstr("own ancestor"));
    EXPECT_EQ(world.structure_hash(), before);
}

TEST(Hierarchy, RefusesADeadParentAndSpawnsNothing) {
    World world;
    const Entity gone = world.spawn();
    world.despawn(gone);
    const std::uint64_t before = world.structure_hash();
    EXPECT_THAT(error_of([&] { world.spawn(Counted(), Parent{gone}); }), HasSubstr("not alive"));
    EXPECT_EQ(world.structure_hash(), before);
    EXPECT_EQ(Counted::live, 0);
}

TEST(Hierarchy, DespawnsDescendantsAndLeavesNoLinkToThem) {
    World world;
    const Entity root = world.spawn();
    const Entity left = world.spawn(Parent{root});
    const Entity middle = world.spawn(Parent{root});
    const Entity right = world.spawn(Parent{root});
    const Entity leaf = world.spawn(Parent{world.spawn(Parent{middle})});
    world.despawn(middle);
    EXPECT_FALSE(world.alive(leaf));
    EXPECT_THAT(world.entities(), ElementsAre(root, left, right));
    EXPECT_THAT(children_of(world, root), ElementsAre(left, right));
    for (const Entity reused : world.spawn_batch(3)) {
        EXPECT_FALSE(world.parent(reused));
        EXPECT_TRUE(world.children(reused).empty());
    }
}

TEST(Hierarchy, LetsALoopDespawnTheChildThatItIsAt) {
    World world;
    const Entity root = world.spawn();
    world.spawn_batch(5, Parent{root});
    for (const Entity child : world.children(root)) world.despawn(child);
    EXPECT_EQ(world.size(), 1U);
}

TEST(Hierarchy, KeepsAChildsPlaceWhenItIsGivenTheSameParent) {
    World world;
    const Entity root = world.spawn();
    const Batch children = world.spawn_batch(3, Parent{root});
    world.set_parent(children[0], root);
    EXPECT_THAT(children_of(world, root), ElementsAre(children[0], children[1], children[2]));
}

TEST(Hierarchy, MayBeAnyDepthAndBuiltInAnyOrder) {
    World world;
    const Batch chain = world.spawn_batch(300'000);
    for (const std::size_t first : {1, 2}) // pairs, and then the links between the pairs
        for (std::size_t i = first; i < chain.size(); i += 2) world.set_parent(chain[i], chain[i - 1]);
    EXPECT_THAT(error_of([&] { world.set_parent(chain[0], chain[chain.size() - 1]); }), HasSubstr("own ancestor"));
    world.despawn(chain[0]);
    EXPECT_EQ(world.size(), 0U);
}

} // namespace
} // namespace orrery::test
