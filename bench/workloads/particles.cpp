// A million particles under gravity and drag, on one thread. Each round is one second, in which a fifth of them end.
#include "workload.hpp"

#include <orrery/app/app.hpp>
#include <orrery/particles.hpp>

#include <bit>
#include <cmath>

namespace bench {
namespace {

using namespace orrery;

constexpr std::uint32_t count = 1'000'000;
constexpr int frames = 64;
constexpr float dt = 1.F / frames;
constexpr float drag = 0.5F;

struct Fountain {
    Fountain() {
        app.world().set_threads(1);
        app.import(particle_system);
        entity = app.world().spawn(ParticleEmitter{
            .max_particles = count, .burst_count = count, .lifetime = {0.01F, 5}, .gravity_modifier = 1, .drag = drag});
        app.world().progress(dt);
    }
    const ParticlePool& pool() { return app.world().get<const ParticleEmitter>(entity).particles; }

    App app;
    Entity entity;
};

std::uint64_t checksum(const Particle& particle) {
    return std::bit_cast<std::uint64_t>(particle.position);
}

Sample on_orrery() {
    Fountain fountain;
    const double time = time_each(std::size_t{count} * frames, [&] {
        for (int frame = 0; frame < frames; ++frame) fountain.app.world().progress(dt);
    });
    std::uint64_t sum = 0;
    fountain.pool().each([&](const Particle& particle) { sum += checksum(particle); });
    return {time, sum};
}

// It holds the same nine numbers, and fills a gap with the last particle, which is quicker than keeping the order.
Sample on_structs() {
    std::vector<Particle> all;
    all.reserve(count);
    Fountain().pool().each([&](const Particle& particle) { all.push_back(particle); });
    const Vec2 kick = Vec2(0, -9.8F) * 100.F * dt;
    const float kept = std::exp(-drag * dt);
    const double time = time_each(std::size_t{count} * frames, [&] {
        for (int frame = 0; frame < frames; ++frame)
            for (std::size_t i = 0; i < all.size();) {
                Particle& particle = all[i];
                particle.remaining -= dt;
                if (particle.remaining <= 0) {
                    particle = all.back();
                    all.pop_back();
                    continue;
                }
                particle.velocity = (particle.velocity + kick) * kept;
                particle.position += particle.velocity * dt;
                ++i;
            }
    });
    std::uint64_t sum = 0;
    for (const Particle& particle : all) sum += checksum(particle);
    return {time, sum};
}

} // namespace

void add_particles(Workloads& all) {
    all.push_back(
        {"particles", "ns a particle", "a loop over structs", 3, [] { return Sides{on_orrery, on_structs}; }});
}

} // namespace bench
