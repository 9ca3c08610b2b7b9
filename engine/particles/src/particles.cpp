#include <orrery/app/app.hpp>
#include <orrery/particles.hpp>

namespace orrery {

void particles(App& app) {
    app.import(particle_source_system).import(particle_system).import(particle_sync_system);
}

} // namespace orrery
