// A game with no module of the engine's, that keeps every kind of state that the core has.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/ecs.hpp>

namespace colony {

using namespace orrery;

struct Ant {
    int food = 0;
    std::string motto;
    std::vector<Entity> friends;
};
struct Team {
    int id = 0;
};
struct Hungry {
    static constexpr Storage storage = Storage::Sparse;
    int since = 0;
};
struct Queen {};
template <int>
struct Badge {
    float shine = 0;
};
struct Local {
    int step = 1;
};
struct Depth {
    int steps = 0;
};
struct Gossip {
    std::string about;
};
/// All that systems notice goes in here, in order, so that the hash shows a report that differs.
struct Ledger {
    std::uint64_t seen = 0;
    std::uint64_t mood = 0; ///< a player's input

    void note(std::uint64_t what) { seen = detail::combine(seen, what); }
};

inline void live(World& world, Random random) {
    random = Random(random() ^ world.resource<Ledger>().mood);
    const std::vector<Entity> all = world.entities();
    for (int turn = 0; turn < 6; ++turn) {
        const Entity any = all.empty() ? Entity() : all[random.below(static_cast<std::uint32_t>(all.size()))];
        const int number = static_cast<int>(random.below(100));
        if (!world.alive(any) || number < 22) {
            world.spawn(Ant{number, std::string(number, 'x'), {any}}, Team{number % 3}, Local{number});
            continue;
        }
        switch (random.below(14)) {
        case 0:
        case 1: world.despawn(any); break;
        case 2: world.set(any, Hungry{number}); break;
        case 3: world.remove<Hungry>(any); break;
        case 4: world.add<Queen>(any); break;
        case 5: world.add<Badge<0>>(any); break;
        case 6: world.add<Badge<1>>(any); break;
        case 7: world.add<Badge<2>>(any); break;
        case 8: world.set(any, Team{number % 3}); break;
        case 9: world.remove<Team>(any); break;
        case 10: world.set(any, Name{"ant " + std::to_string(number % 7)}); break;
        case 11: world.set_parent(world.spawn(Local{number}), any); break;
        case 12: world.publish(Gossip{std::string(number, 'y')}); break;
        default:
            if (Local* const local = world.try_get<Local>(any)) ++local->step;
        }
    }
    world.resource<Ledger>().note(world.find("ant 3").bits());
}

inline void watch(Tracked<const Ant, const Team, const Hungry*> ants, Res<Ledger> ledger) {
    for (const Entity entity : ants.added().entities()) ledger->note(entity.bits());
    for (const Entity entity : ants.changed().entities()) ledger->note(entity.bits() * 3);
    for (auto [entity, ant, team, hungry] : ants.removed())
        ledger->note(entity.bits() + ant.motto.size() + team.id + (hungry ? hungry->since : 0));
}

inline void game(App& app) {
    app.component<Ant>("ant");
    app.component<Team>("team");
    app.component<Hungry>("hungry");
    app.component<Queen>("queen");
    app.component<Badge<0>>("badge0");
    app.component<Badge<1>>("badge1");
    app.component<Badge<2>>("badge2");
    app.component<Local>("local");
    app.component<Depth>("depth");
    app.event<Gossip>("gossip");
    app.resource<Ledger>("ledger");

    app.system<watch>("Watch").every(3);
    app.system<watch>("WatchOneTeam").filter(equals<&Team::id>(1)).every(2);
    app.system("Listen",
               [](Events<Gossip> news, Res<Ledger> ledger) {
                   for (const Gossip& gossip : news) ledger->note(gossip.about.size());
               })
        .interval(0.07);
    app.system("Feed", [](Ant& ant, With<Queen>, Random random) { ant.food += static_cast<int>(random.below(9)); })
        .multi_threaded();
    app.system("Notice", [](Entity entity, Changed<Depth>, Res<Ledger> ledger) { ledger->note(entity.bits()); })
        .every(4);
    app.system("Count", [](Entity entity, const Local&, Res<Ledger> ledger) { ledger->note(entity.bits()); })
        .phase(FixedUpdate);
    app.system("Deepen", [](Cascade<Local, Depth> tree) {
        tree.update([](const Depth& above, const Local& local) { return Depth{above.steps + local.step}; });
    });
    app.system<live>("Live").phase(PostUpdate);
}

struct Colony {
    explicit Colony(unsigned threads = 1) {
        app.import(game).world().set_threads(threads);
        world.set_grain(0);
    }

    std::uint64_t play(int frames) {
        for (int frame = 0; frame < frames; ++frame) world.progress(0.011);
        return app.hash();
    }

    App app;
    World& world = app.world();
};

} // namespace colony
