#include <orrery/app/package.hpp>
#include <orrery/app/script_api.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components/velocity.hpp>

using namespace orrery;

// In a package, the build makes these two from the manifest.
namespace wind_package {

void setup(App& app);

Package package() {
    return {"wind", {0, 1, 0}, {}, setup};
}

} // namespace wind_package

struct Sail {
    float area = 1;
};

void wind_package::setup(App& app) {
    app.component<Sail>("sail");
    app.system("Blow", [](const Sail& sail, Velocity& velocity, Dt dt) { velocity.x += sail.area * dt; });
    ScriptApi::of(app).command("Wind", "reef", {"entity"}, "Halves the sail, and gives what is left.",
                               [](World& world, Entity entity) { return world.get<Sail>(entity).area /= 2; });
}

void game(App& app) {
    app.import(builtins).import(wind_package::package());
}

int main() {
    App app;
    app.import(game);
    const Entity boat = app.world().spawn(Sail{8}, Velocity{});
    app.world().progress(0.5);
    return app.world().get<Velocity>(boat).x == 4 ? 0 : 1;
}
