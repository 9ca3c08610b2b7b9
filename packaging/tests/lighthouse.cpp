// A game as another project would write it: a service, a tracked set and a Schedule, under the engine's commands.
#include <orrery/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/builtins.hpp>
#include <orrery/cli.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/desktop.hpp>

using namespace orrery;

struct Ship {
    float distance = 0;
};

class Keeper : public Service {
public:
    explicit Keeper(World& world) : near_(world, where<Ship>([](const Ship& ship) { return ship.distance < 1; })) {}

private:
    void update(Dt) override {
        near_.apply();
        for (auto [entity, name, ship] : near_.added()) log::info("{} is in at frame {}", name.text, time().frame);
    }

    TrackedSet<const Name, const Ship> near_;
};

class Tide : public Service {
public:
    explicit Tide(World& world) : world_(world) {
        schedule_.system("Drift", [](Ship& ship) { ship.distance -= 1; });
    }

private:
    void update(Dt) override { schedule_.execute(world_); }

    World& world_;
    Schedule schedule_;
};

void lighthouse(App& app) {
    app.import(builtins);
    app.component<Ship>("ship");
    app.service<Tide>("Tide", app.world());
    app.service<Keeper>("Keeper", app.world());
    app.world().spawn(Name{"Petrel"}, Ship{2}, Transform{});
    app.world().spawn(Name{"Skua"}, Ship{4}, Transform{});
}

int main(int argc, char** argv) {
    return cli::main({.name = "lighthouse", .version = "1.0", .game = lighthouse, .desktop = &desktop, .path = ""},
                     argc, argv);
}
