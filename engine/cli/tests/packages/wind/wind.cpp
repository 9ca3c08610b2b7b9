#include <orrery/app/log.hpp>
#include <orrery/ecs/schedule.hpp>
#include <orrery/gameplay.hpp>

#include <air.hpp>
#include <wind/package.hpp>

using namespace orrery;
using air_package::Sail;

void wind_package::setup(App& app) {
    // In the reverse of the program's order.
    app.component<Timer>("timer");
    app.component<Velocity>("velocity");
    app.component<Transform>("transform");
    app.import(gameplay);

    app.system("Blow",
               [](const Sail& sail, Velocity& velocity, const Transform& transform) {
                   if (sail.area < 0) throw Error("the sail is inside out");
                   if (sail.area == 0) log::warning("no sail at x = {}", transform.position.x);
                   velocity.x = push_on(sail);
               })
        .before("Movement");
    // No built-in system uses a Schedule, so a program has it only if it keeps all of the engine.
    app.system("Survey", [](World& world) {
        Schedule schedule;
        schedule.system("Mark", [](Sail& sail) { sail.maker = "a name that is too long to be kept inline"; });
        schedule.execute(world);
    });
}
