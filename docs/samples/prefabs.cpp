#include <orrery/gameplay.hpp>
#include <orrery/gameplay/delay.hpp>
#include <orrery/scene.hpp>

#include <cstdlib>

using namespace orrery;

void launch(const Timer& timer, Commands<> commands) {
    if (!timer.finished) return;
    commands.call([](World& world) {
        const PrefabResult shot = spawn_prefab(world, "shot.prefab", reflect::Value::Members{{"velocity.x", 300}});
        for (const Diagnostic& problem : shot.diagnostics) problem.log();
    });
}

void arm_later(World& world, Entity mine) {
    Delay delay{.remaining = 2, .remove = {"velocity"}};
    delay.add.set("lifetime", Lifetime{.remaining = 30});
    world.set(mine, std::move(delay));
}

int main() {
    std::string folder = (std::filesystem::temp_directory_path() / "orrery-sample-XXXXXX").string();
    if (!mkdtemp(folder.data()) || !write_file(folder + "/shot.prefab", R"({"name": "Shot"})")) return 1;

    App app;
    app.import(gameplay).import(delay_system);
    app.system<launch>("Launch");
    World& world = app.world();
    set_prefab_folder(world, folder);
    world.spawn(Timer{.repeat = true});
    world.progress(1);
    std::filesystem::remove_all(folder);

    const Entity shot = world.find("Shot");
    if (world.get<Velocity>(shot).x != 300) return 1;
    arm_later(world, shot);
    world.progress(2);
    return world.has<Lifetime>(shot) && !world.has<Velocity>(shot) ? 0 : 1;
}
