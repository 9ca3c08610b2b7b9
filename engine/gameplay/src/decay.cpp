#include <orrery/components/seconds.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void decay(Entity entity, Lifetime& lifetime, Dt dt, Commands<> commands) {
    lifetime.passed += dt.seconds;
    double remaining = load_seconds(lifetime.remaining, lifetime.carry) - dt.seconds;
    if (remaining <= seconds_slack(lifetime.passed, dt.seconds)) {
        remaining = 0;
        commands.despawn(entity);
    }
    store_seconds(remaining, lifetime.remaining, lifetime.carry);
}

} // namespace

void decay_system(App& app) {
    app.import(core_components);
    app.system<decay>("Decay").multi_threaded();
}

} // namespace orrery
