#include "fixtures.hpp"

#include <cstring>
#include <map>
#include <memory>
#include <stdexcept>

namespace orrery::test {
namespace {

struct Own {
    std::uint64_t bits = 7;
};
struct Inherited {
    std::uint64_t bits = 3;
};

Inherited inherit(const Inherited& above, const Own& own) {
    return {detail::combine(above.bits, own.bits)};
}

class Cascades : public ::testing::Test {
protected:
    Cascades() { world.set_threads(1); }

    void add_system() {
        world
            .system("Inherit",
                    [this](Cascade<Own, Inherited> tree) {
                        tree.update([this](const Inherited& above, const Own& own) {
                            if (++calls == throw_at) throw std::runtime_error("no");
                            return inherit(above, own);
                        });
                    })
            .phase(PreStore);
    }
    int calls_in_a_frame() {
        calls = 0;
        world.progress();
        return calls;
    }
    /// A root and a chain below it.
    std::vector<Entity> chain(int length) {
        std::vector<Entity> entities{world.spawn(Own{1})};
        while (std::ssize(entities) < length) entities.push_back(world.spawn(Own{2}, Parent{entities.back()}));
        return entities;
    }

    Inherited expected(Entity entity) const {
        const Own* const own = world.try_get<Own>(entity);
        return inherit(world.parent(entity) ? expected(world.parent(entity)) : Inherited{}, own ? *own : Own{});
    }
    void expect_all_right() const {
        for (const Entity entity : world.entities()) {
            const Inherited* const inherited = world.try_get<Inherited>(entity);
            ASSERT_EQ(inherited != nullptr, bool(world.parent(entity)));
            if (inherited) {
                ASSERT_EQ(inherited->bits, expected(entity).bits);
            }
        }
    }

    void change_something(Random& random) {
        const std::vector<Entity> all = world.entities();
        const auto any = [&] { return all[random.below(static_cast<std::uint32_t>(all.size()))]; };
        if (all.size() < 300) {
            for (int i = 0; i < 10; ++i) world.spawn(Own{random()});
            for (int i = 0; i < 40 && !all.empty(); ++i) world.spawn(Own{random()}, Parent{any()});
            return;
        }
        const Entity entity = any();
        switch (random.below(12)) {
        case 0: world.despawn(entity); break;
        case 1: world.set_parent(entity, {}); break;
        case 2: world.remove<Own>(entity); break;
        case 3: world.remove<Inherited>(entity); break;
        case 4: world.set(entity, Inherited{random()}); break;
        case 5: world.add<A>(entity); break;
        case 6: world.add<B>(entity); break;
        case 7: world.query<Own, With<A>>().each([](Own& own) { ++own.bits; }); break;
        case 8: world.set(entity, Own{random()}); break;
        default: error_of([&] { world.set_parent(entity, any()); }); // which may be a cycle
        }
    }

    World world;
    int calls = 0;
    int throw_at = -1;
};

TEST_F(Cascades, WorkOutOnlyWhatIsBelowAChange) {
    add_system();
    std::vector<std::vector<Entity>> chains(20);
    for (auto& entities : chains) entities = chain(5);
    world.spawn_batch(100, Own{});
    EXPECT_EQ(calls_in_a_frame(), 100);
    world.progress();
    EXPECT_EQ(calls_in_a_frame(), 0);

    world.get<Own>(chains[3][0]).bits = 9;
    world.get<Own>(chains[3][2]).bits = 9;
    world.get<Own>(chains[8][3]).bits = 9;
    EXPECT_EQ(calls_in_a_frame(), 5 + 2);

    // Roots are compared, so a loop that hands them out and changes none moves nothing.
    world.query<Own, Without<Parent>>().each([](Own&) {});
    EXPECT_EQ(calls_in_a_frame(), 0);

    for (int frame = 0; frame < 3; ++frame) {
        for (const auto& entities : std::span(chains).first(15)) ++world.get<Own>(entities[0]).bits;
        EXPECT_EQ(calls_in_a_frame(), 75);
    }
    expect_all_right();
}

TEST_F(Cascades, LeaveEntitiesOutsideTheTreesUnwatched) {
    add_system();
    world.spawn(Own{});
    const detail::Table& table = *world.database().bundle(detail::bundle_type<Own>).table;
    EXPECT_FALSE(table.observed || table.watched);
}

TEST_F(Cascades, ReportAsChangedOnlyWhatCameOutDifferent) {
    add_system();
    const std::vector<Entity> moved = chain(3);
    chain(3);
    TrackedSet<const Inherited> seen(world);
    world.progress();
    seen.apply();

    world.query<Own>().each([](Own&) {});
    world.get<Own>(moved[2]).bits = 9;
    world.progress();
    seen.apply();
    EXPECT_THAT(seen.changed().entities(), ElementsAre(moved[2]));
}

TEST_F(Cascades, TakeUpTreesThatAreOlderThanTheirSystemOrChangedWhileItWasOff) {
    const std::vector<Entity> entities = chain(4);
    add_system();
    world.progress();
    expect_all_right();

    world.disable(world.find_system("Inherit"));
    world.set_parent(entities[2], {});
    world.set_parent(entities[0], entities[3]);
    world.progress();
    world.enable(world.find_system("Inherit"));
    world.progress();
    expect_all_right();
}

TEST_F(Cascades, AreRefusedInASystemThatTakesRows) {
    EXPECT_THAT(error_of([&] { world.system("Rows", [](A&, Cascade<Own, Inherited>) {}); }),
                HasSubstr("a system of its own"));
}

TEST_F(Cascades, TakeAPlainFunctionAndAFewChildrenAmongManyEntities) {
    world.system("Inherit", [](Cascade<Own, Inherited> tree) { tree.update(inherit); });
    world.progress();
    world.spawn_batch(5000, A{});
    const std::vector<Entity> entities = chain(6);
    for (int frame = 0; frame < 4; ++frame) {
        world.query<Own>().each([](Own& own) { ++own.bits; });
        world.progress();
        EXPECT_EQ(world.get<const Inherited>(entities.back()).bits, expected(entities.back()).bits);
    }
}

TEST_F(Cascades, TakeNoPaddingForAChange) {
    struct Padded {
        char first;
        std::uint64_t second;
    };
    world.system("Pad", [this](Cascade<Own, Padded> tree) {
        tree.update([this](const Padded&, const Own&) {
            Padded result;
            std::memset(&result, ++calls, sizeof result);
            std::memset(&result.first, 1, sizeof result.first);
            std::memset(&result.second, 1, sizeof result.second);
            return result;
        });
    });
    chain(3);
    TrackedSet<const Padded> seen(world);
    for (int frame = 0; frame < 4; ++frame) {
        world.query<Own>().each([](Own&) {});
        world.progress();
        seen.apply();
    }
    EXPECT_THAT(seen.changed().entities(), ElementsAre());
}

TEST_F(Cascades, EqualARecursionFromTheRootsWhateverHappens) {
    add_system();
    Random random(1);
    std::unique_ptr<TrackedSet<const Inherited>> seen; // not at first, as a sweep that nobody hears takes its own way
    std::map<Entity, std::uint64_t> mirror;
    for (int frame = 0; frame < 2000 && !HasFatalFailure(); ++frame) {
        SCOPED_TRACE(frame);
        for (std::uint32_t changes = random.below(frame % 3 == 0 ? 30 : 4); changes > 0; --changes)
            change_something(random);
        // Spells in which much moves, so that it sweeps, with and without knowing what was written.
        if (frame % 40 < 10) world.query<Own, Without<Parent>>().each([&](Own& own) { own.bits += random.below(2); });
        if (frame % 40 == 25) world.query<Own>().each([](Own& own) { ++own.bits; });
        if (frame % 7 == 0) {
            throw_at = calls + 1 + static_cast<int>(random.below(50));
            error_of([&] { world.progress(); });
            throw_at = -1;
        }
        world.progress();
        expect_all_right();

        if (frame < 800) continue;
        if (!seen) seen = std::make_unique<TrackedSet<const Inherited>>(world);
        seen->apply();
        for (const auto& rows : {seen->added(), seen->changed()})
            for (auto [entity, inherited] : rows) mirror[entity] = inherited.bits;
        for (auto [entity, inherited] : seen->all()) ASSERT_EQ(mirror[entity], inherited.bits);
    }
}

} // namespace
} // namespace orrery::test
