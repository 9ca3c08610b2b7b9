// The kinds of system that random pipelines are made of. Each folds what it reads into what it writes, in a way that
// any change of order alters.
#include "random_pipeline.hpp"

namespace orrery::test {
namespace {

using detail::combine;
using Visit = std::function<void()>;

template <class... Vs>
constexpr unsigned mask = (0U | ... | (1U << Vs::kind));

SystemBuilder choose_threads(SystemBuilder system, bool split) {
    return split ? system.multi_threaded().thread_safe() : system.thread_safe();
}

/// Queues a change that is dropped if its entity is dead by then.
template <class F>
void queue_for(const PlainRun& run, Entity entity, F change) {
    run.queue.emplace_back([&world = run.world, entity, change] {
        if (world.alive(entity)) change(world);
    });
}

template <class X, class Y, class Z>
Recipe per_entity(bool split) {
    static constexpr auto body = [](X& x, const Y& y, Random random) { x.bits = combine(x.bits, y.bits ^ random()); };
    return {.uses = mask<X, Y, Z>,
            .add =
                [=](World& world, const std::string& name, const Visit& visit) {
                    const auto system = [visit](X& x, const Y& y, Without<Z>, Random random) {
                        visit(), body(x, y, random);
                    };
                    return choose_threads(world.system(name, system), split);
                },
            .run_plainly =
                [](const PlainRun& run) {
                    for (auto [entity, x, y] : run.world.query<Entity, X, const Y, Without<Z>>())
                        body(x, y, run.random.of(entity));
                }};
}

template <class X, class Y, class Z>
Recipe per_table(bool split) {
    using T = Value<X::kind % 4>; // a sparse component has no span
    return {.uses = mask<T, Z>,
            .add =
                [=](World& world, const std::string& name, const Visit& visit) {
                    const auto system = [visit](std::span<T> values, std::span<const Entity> entities, With<Z>) {
                        for (std::size_t i = 0; i < values.size(); ++i)
                            visit(), values[i].bits = combine(values[i].bits, entities[i].bits());
                    };
                    return choose_threads(world.system(name, system), split);
                },
            .run_plainly =
                [](const PlainRun& run) {
                    for (auto [value, entity] : run.world.query<T, Entity, With<Z>>())
                        value.bits = combine(value.bits, entity.bits());
                }};
}

/// Reads another entity's Y, which may be the very component that it writes.
template <class X, class Y>
Recipe follow_link(bool split) {
    static constexpr auto body = [](X& x, const Y* other) { x.bits = combine(x.bits, other ? other->bits : 1); };
    return {.uses = mask<X, Y>,
            .add =
                [=](World& world, const std::string& name, const Visit& visit) {
                    const auto system = [visit](X& x, const Link& link, SubWorld<const Y> others) {
                        visit(), body(x, others.template try_get<const Y>(link.target));
                    };
                    return choose_threads(world.system(name, system), split);
                },
            .run_plainly =
                [](const PlainRun& run) {
                    for (auto [x, link] : run.world.query<X, const Link>())
                        body(x, run.world.try_get<const Y>(link.target));
                }};
}

template <class X>
Recipe sum_up(bool safe) {
    return {.uses = mask<X>,
            .add =
                [=](World& world, const std::string& name, const Visit& visit) {
                    SystemBuilder system = world.system(name, [visit](Query<const X> all, Res<Total> total) {
                        for (const X& x : all) visit(), total->bits = combine(total->bits, x.bits);
                    });
                    return safe ? system.thread_safe() : system;
                },
            .run_plainly =
                [](const PlainRun& run) {
                    Total& total = run.world.resource<Total>();
                    for (const X& x : run.world.query<const X>()) total.bits = combine(total.bits, x.bits);
                }};
}

/// Spawns with and without asking for the id, and despawns.
template <class X, class Y>
Recipe breed(bool split) {
    return {.uses = mask<X>,
            .add =
                [=](World& world, const std::string& name, const Visit& visit) {
                    const auto system = [visit](Entity entity, X& x, Res<const Total> total, Commands<> commands) {
                        visit();
                        x.bits = combine(x.bits, total->bits);
                        switch (x.bits % 16) {
                        case 0: x.bits ^= commands.spawn(X{x.bits}, Link{entity}).id().bits(); break;
                        case 1: commands.spawn(X{x.bits}, Y{x.bits}); break;
                        case 2: commands.despawn(entity); break;
                        default: break;
                        }
                    };
                    return choose_threads(world.system(name, system), split);
                },
            .run_plainly =
                [](const PlainRun& run) {
                    World& world = run.world;
                    for (auto [entity, x] : world.query<Entity, X>()) {
                        const std::uint64_t bits = x.bits = combine(x.bits, world.resource<Total>().bits);
                        if (bits % 16 == 0) {
                            const Entity id = world.database().entities().reserve();
                            x.bits ^= id.bits();
                            run.queue.emplace_back([&world, id, value = X{bits}, link = Link{entity}]() mutable {
                                const detail::Bundle& bundle = world.database().bundle(detail::bundle_type<X, Link>);
                                void* const values[] = {&value, &link};
                                world.database().spawn(*bundle.table, bundle.components, values, id);
                            });
                        }
                        if (bits % 16 == 1) run.queue.emplace_back([&world, bits] { world.spawn(X{bits}, Y{bits}); });
                        if (bits % 16 == 2) queue_for(run, entity, [dying = entity](World& w) { w.despawn(dying); });
                    }
                }};
}

/// Sets and removes a component of the entity that it links to, which others may be changing too.
template <class X, class Y>
Recipe edit(bool split) {
    return {.uses = mask<X>,
            .declares = mask<Y>,
            .add =
                [=](World& world, const std::string& name, const Visit& visit) {
                    const auto system = [visit](const X& x, const Link& link, Commands<Sets<Y>, Removes<Y>> commands) {
                        visit();
                        if (x.bits % 4 == 0) commands.set(link.target, Y{x.bits});
                        if (x.bits % 4 == 1) commands.template remove<Y>(link.target);
                    };
                    return choose_threads(world.system(name, system), split);
                },
            .run_plainly =
                [](const PlainRun& run) {
                    for (auto [x, link] : run.world.query<const X, const Link>()) {
                        const Entity target = link.target;
                        if (x.bits % 4 == 0)
                            queue_for(run, target, [target, y = Y{x.bits}](World& w) { w.set(target, y); });
                        if (x.bits % 4 == 1) queue_for(run, target, [target](World& w) { w.remove<Y>(target); });
                    }
                }};
}

template <class X>
Recipe whole_world() {
    static constexpr auto body = [](World& world) { world.spawn(X{world.resource<Total>().bits}); };
    return {.uses = ~0U,
            .add = [](World& world, const std::string& name, const Visit&) { return world.system(name, body); },
            .run_plainly = [](const PlainRun& run) { body(run.world); }};
}

template <int x, int y, int z>
Recipe any_recipe(Random& random) {
    using X = Value<x>;
    using Y = Value<y>;
    using Z = Value<z>;
    const bool split = random.chance(0.6);
    switch (random.below(16) / 2 + random.chance(0.3)) {
    case 0:
    case 1: return per_entity<X, Y, Z>(split);
    case 2: return per_table<X, Y, Z>(split);
    case 3: return random.chance(0.5) ? follow_link<X, Y>(split) : follow_link<X, X>(split);
    case 4: return sum_up<X>(split);
    case 5:
    case 6: return breed<X, Y>(split);
    case 7: return edit<X, Y>(split);
    default: return whole_world<X>();
    }
}

} // namespace

std::vector<Recipe> random_recipes(Random& random) {
    constexpr std::array makers{any_recipe<0, 1, 2>, any_recipe<0, 3, 4>, any_recipe<1, 4, 3>, any_recipe<2, 0, 1>,
                                any_recipe<4, 2, 3>};
    constexpr std::array phases{PreUpdate, OnUpdate, OnUpdate, OnUpdate, PostUpdate};
    std::vector<Recipe> recipes(4 + random.below(16));
    for (std::size_t i = 0; i < recipes.size(); ++i) {
        recipes[i] = makers[random.below(makers.size())](random);
        recipes[i].name = "S" + std::to_string(i);
        recipes[i].phase = phases[random.below(phases.size())];
        recipes[i].flush_before = random.chance(0.1);
    }
    return recipes;
}

} // namespace orrery::test
