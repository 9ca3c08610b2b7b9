#include <orrery/app/script_api.hpp>
#include <orrery/particles/commands.hpp>
#include <orrery/particles/particle_emitter.hpp>

namespace orrery {

void particle_commands(App& app) {
    ScriptApi::of(app).command(
        "Particles", "burst", {"entity", "count"}, "Makes its `particle_emitter` give off so many more, active or not.",
        [](World& world, Entity entity, std::uint32_t count) { world.get<ParticleEmitter>(entity).burst(count); });
}

} // namespace orrery
