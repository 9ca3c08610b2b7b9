// Particles, simulated on the CPU and drawn in 2D.
#pragma once

#include <orrery/particles/particle_emitter.hpp>

namespace orrery {

class App;

/// All of those below.
void particles(App& app);

/// `ParticleSource`, in OnStore and after a load: gives each emitter the fields of its `particle_source`.
void particle_source_system(App& app);
/// `Particles`, in OnStore: moves each emitter's particles, ends the old ones, and emits.
void particle_system(App& app);
/// `ParticleSync`, in OnDraw: adds the particles that are in view to the picture.
void particle_sync_system(App& app);

} // namespace orrery
