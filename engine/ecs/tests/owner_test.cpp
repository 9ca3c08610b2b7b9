#include "fixtures.hpp"

namespace orrery::test {
namespace {

struct Gold {
    static constexpr std::string_view owner = "Bank";
    int coins = 0;
};

/// Its member of that name is data, and names no system.
struct Deed {
    std::string_view owner;
};

class OneWriter : public ::testing::Test {
protected:
    OneWriter() {
        world.component<Gold>("gold");
        world.system("Bank", [](Gold& gold, With<A>, Without<B>) { ++gold.coins; });
    }
    /// What a frame with this system throws.
    template <class F>
    std::string refusal(F function) {
        const Entity thief = world.system("Thief", function);
        std::string message = error_of([&] { world.progress(); });
        world.despawn(thief);
        return message;
    }
    static auto names_both() { return AllOf(HasSubstr("'Thief' writes gold"), HasSubstr("'Bank' owns")); }

    World world;
    Entity rich = world.spawn(Gold{}, A{});
    Entity other = world.spawn(Gold{}, B{});
};

TEST_F(OneWriter, RefusesASecondAtSetUpNamingBoth) {
    EXPECT_THAT(refusal([](Gold&) {}), names_both());
    EXPECT_THAT(refusal([](Mut<Gold>, With<C>) {}), names_both()); // although no entity has both yet
    EXPECT_THAT(refusal([](Query<Gold*, AnyOf<B, C>>) {}), names_both());
    EXPECT_THAT(refusal([](SubWorld<Gold>) {}), names_both());
    EXPECT_THAT(refusal([](Commands<Sets<Gold>>) {}), names_both());
    EXPECT_EQ(world.time().frame, 0U);
}

TEST_F(OneWriter, AllowsReadersAndWritersOfOtherEntities) {
    EXPECT_EQ(refusal([](const Gold&, SubWorld<const Gold>) {}), "(no error)");
    EXPECT_EQ(refusal([](Gold&, With<B>) {}), "(no error)");
    EXPECT_EQ(refusal([](Gold&, Without<A>) {}), "(no error)");
    EXPECT_EQ(refusal([](Deed&) {}), "(no error)");
}

TEST_F(OneWriter, CatchesWritesThatNoParameterShows) {
    EXPECT_THAT(refusal([this](Commands<> commands) { commands.set(rich, Gold{-1}); }), names_both());
    EXPECT_THAT(refusal([this](World& whole) { whole.get<Gold>(rich).coins = -1; }), names_both());
    EXPECT_THAT(refusal([](World& whole) { whole.query<Gold>().each([](Gold& gold) { gold.coins = -1; }); }),
                names_both());
    EXPECT_EQ(world.get<Gold>(rich).coins, 3);
    EXPECT_EQ(refusal([this](World& whole) { whole.set(other, whole.get<const Gold>(rich)); }), "(no error)");
}

TEST_F(OneWriter, HoldsInASchedule) {
    Schedule schedule;
    schedule.system("Thief", [](Gold&) {});
    EXPECT_THAT(error_of([&] { schedule.execute(world); }), names_both());
}

TEST_F(OneWriter, ExemptsInitialValuesAndCodeOutsideSystems) {
    const Entity poor = world.spawn(A{});
    EXPECT_EQ(
        refusal([poor](Commands<Adds<Gold>> commands) { commands.add(poor, Gold{5}), commands.spawn(Gold{6}, A{}); }),
        "(no error)");
    world.set(rich, Gold{100});
    world.inbox().post([this](World& whole) { whole.get<Gold>(rich).coins *= 2; });
    world.progress();
    EXPECT_EQ(world.get<Gold>(rich).coins, 201);
}

TEST_F(OneWriter, IsListedAndCanBeReplaced) {
    EXPECT_THAT(world.inspect(world.find_system("Bank")).owns, ElementsAre("gold"));
    world.despawn(world.find_system("Bank"));
    EXPECT_EQ(refusal([](Gold&) {}), "(no error)");
}

} // namespace
} // namespace orrery::test
