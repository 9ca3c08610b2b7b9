#include <orrery/components/seconds.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void decay(Entity entity, Lifetime& lifetime, Dt dt, Commands<> commands) {
    if (count_down(lifetime.remaining, lifetime.carry, lifetime.passed, dt.seconds)) commands.despawn(entity);
}

} // namespace

void decay_system(App& app) {
    app.import(core_components);
    app.system<decay>("Decay").multi_threaded();
}

} // namespace orrery
