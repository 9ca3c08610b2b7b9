// Prints every call of every system for two frames, to show the order of a frame and how entities sit in tables.
#include <orrery/ecs.hpp>

#include <cstdio>
#include <span>
#include <string>

using namespace orrery;

namespace {

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Teleporting {
    float x, y;
};
struct Player {};

void report(const char* system, const Slice& slice, std::span<const Name> names) {
    std::string rows;
    for (const Name& name : names) rows += (rows.empty() ? "" : ", ") + name.text;
    std::printf("  %-8s  %-42s  %zu %s: %s\n", system, slice.table_name().c_str(), slice.size(),
                slice.size() == 1 ? "row" : "rows", rows.c_str());
}

void render(Slice slice, std::span<const Name> names, std::span<const Position> positions) {
    report("Render", slice, names);
    for (std::size_t i = 0; i < slice.size(); ++i)
        std::printf("              %s is at (%g, %g)\n", names[i].text.c_str(), positions[i].x, positions[i].y);
}

void move(Slice slice, std::span<const Name> names, std::span<Position> positions, std::span<const Velocity> velocities,
          Dt dt) {
    report("Move", slice, names);
    for (std::size_t i = 0; i < slice.size(); ++i) {
        positions[i].x += velocities[i].x * dt;
        positions[i].y += velocities[i].y * dt;
    }
}

void teleport(Slice slice, std::span<const Name> names, std::span<Position> positions,
              std::span<const Teleporting> targets, Commands<Removes<Teleporting>> commands) {
    report("Teleport", slice, names);
    for (std::size_t i = 0; i < slice.size(); ++i) {
        positions[i] = {targets[i].x, targets[i].y};
        commands.remove<Teleporting>(slice.entities()[i]);
    }
}

void input(Slice slice, std::span<const Name> names, std::span<Velocity> velocities, With<Player>) {
    report("Input", slice, names);
    for (Velocity& velocity : velocities) velocity.x += 1;
}

} // namespace

int main() {
    World world;

    // The phase comes first, and only then the order of creation. Printing is shared state, hence the main thread.
    world.system<render>("Render").phase(OnStore).main_thread();
    world.system<move>("Move").main_thread();
    world.system<teleport>("Teleport").main_thread();
    world.system<input>("Input").phase(PreUpdate).main_thread();

    world.spawn(Name{"Ship"}, Position{0, 0}, Velocity{0, 0}, Player{});
    world.spawn(Name{"Comet"}, Position{10, 10}, Velocity{-1, 0});
    const Entity rock = world.spawn(Name{"Rock"}, Position{5, 0});
    world.spawn(Name{"Boulder"}, Position{7, 0});

    std::puts("Frame 1: nothing is Teleporting, so Teleport is not called");
    world.progress(1);

    world.add(rock, Teleporting{100, 50});
    std::puts("\nFrame 2: Rock gained Teleporting and moved to a new table; it loses it at the end of OnUpdate");
    world.progress(1);
}
