#include <orrery/components/attack.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/particles.hpp>

using namespace orrery;

void spark(Events<Hit> hits, SubWorld<ParticleEmitter> emitters) {
    for (const Hit& hit : hits)
        if (ParticleEmitter* const sparks = emitters.try_get<ParticleEmitter>(hit.defender)) sparks->burst(12);
}

int main() {
    App app;
    app.import(gameplay).import(particles);
    app.system<spark>("Spark").phase(PostUpdate);
    World& world = app.world();
    const Entity anvil = world.spawn(Transform{}, CollisionShape{}, Defense{}, ParticleEmitter{.active = false});
    world.spawn(Transform{}, CollisionShape{}, Attack{});
    world.progress(0.1);
    world.progress(0.1);
    return world.get<const ParticleEmitter>(anvil).alive == 12 ? 0 : 1;
}
