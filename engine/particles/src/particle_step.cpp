#include "settings.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/plane_pose.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/ecs/random.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/particles.hpp>
#include <orrery/scene/project.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// What one frame's births have in common. Vectors are in the particles' space.
struct Births {
    ParticleEmitter& emitter;
    Random& random;
    PlanePose<float> pose;
    Vec2 gravity;

    std::uint32_t room() const {
        return emitter.max_particles - std::min(emitter.max_particles, emitter.particles.size());
    }
    float draw(Vec2 range) const { return random.between(range.x, range.y); }

    /// One that set out `age` seconds ago, while the emitter was `back` from where it is.
    void add(float age, Vec2 back) const {
        const float lifetime = draw(emitter.lifetime), speed = draw(emitter.speed), angle = draw(emitter.angle);
        const Vec2 place = emitter.spawn_area * Vec2{random.unit() - 0.5F, random.unit() - 0.5F};
        const Vec2 way = pose.turn({std::cos(angle), std::sin(angle)});
        const float length = glm::length(way);
        Vec2 velocity = length > 0 ? way * (speed / length) : Vec2(0);
        velocity = (velocity + gravity * age) * std::exp(-emitter.drag * age);
        emitter.particles.add({pose.to_world(place) + back + velocity * age, velocity, lifetime, lifetime - age,
                               draw(emitter.size_start), draw(emitter.size_end), draw(emitter.angular_velocity)});
    }
};

void emit_bursts(const Births& births) {
    ParticleEmitter& emitter = births.emitter;
    const bool bursts = emitter.active && emitter.burst_count > 0;
    if (bursts && !emitter.progress.has_burst) emitter.burst(emitter.burst_count);
    emitter.progress.has_burst = bursts;
    for (std::uint32_t left = std::min(std::exchange(emitter.progress.requested, 0), births.room()); left > 0; --left)
        births.add(0, Vec2(0));
}

// Births are spread over the frame and along the emitter's way, so that a trail has no clumps at any frame rate.
void emit_stream(const Births& births, double dt, Vec2 moved) {
    ParticleEmitter& emitter = births.emitter;
    if (!emitter.active || emitter.burst_count > 0) return;
    const double rate = emitter.emission_rate;
    const double owed = std::clamp(emitter.progress.owed, 0.0, 1.0) + rate * dt;
    const double due = std::floor(owed + 1e-6); // sixty sixtieths may add up to just under one
    emitter.progress.owed = std::max(owed - due, 0.0);
    // In a long frame, the earliest would have ended already.
    const double living = std::min(due, std::ceil(rate * std::max(emitter.lifetime.x, emitter.lifetime.y)));
    const auto count = static_cast<std::uint32_t>(std::min<double>(living, births.room()));
    for (std::uint32_t i = count; i-- > 0;) {
        const double age = (emitter.progress.owed + i * living / count) / rate;
        births.add(static_cast<float>(age), moved * static_cast<float>(age < dt ? -age / dt : -1));
    }
}

void change_space(ParticlePool& particles, const PlanePose<float>& change) {
    ParticlePool changed;
    particles.each([&](Particle particle) {
        particle.position = change.to_world(particle.position);
        particle.velocity = change.turn(particle.velocity);
        changed.add(particle);
    });
    particles = std::move(changed);
}

void step_particles(ParticleEmitter& emitter, const Transform* local, const WorldTransform* world, Dt dt, Random random,
                    OptionalRes<const Project> project, Workers workers) {
    const auto pose = PlanePose<float>::of(world ? world->matrix : local ? local->matrix() : Mat4(1));
    if (!(dt.seconds > 0) || !pose.is_finite() || !unsound_setting(emitter).empty()) return;

    const PhysicsSettings physics = project ? project->settings.physics : PhysicsSettings();
    Vec2 gravity = Vec2(physics.gravity_x, physics.gravity_y) * (physics.length_unit * emitter.gravity_modifier);
    const PlanePose<float> to_local =
        emitter.world_space ? PlanePose<float>() : pose.inverse().value_or(PlanePose<float>());
    gravity = to_local.turn(gravity);
    if (std::exchange(emitter.progress.in_world, emitter.world_space) != emitter.world_space)
        change_space(emitter.particles, emitter.world_space ? pose : to_local);

    const float seconds = dt;
    emitter.particles.step(seconds, gravity * seconds, std::exp(-emitter.drag * seconds), workers);

    const Vec2 moved = pose.origin - std::exchange(emitter.progress.origin, pose.origin).value_or(pose.origin);
    const Births births{emitter, random, emitter.world_space ? pose : PlanePose<float>(), gravity};
    emit_stream(births, dt.seconds, emitter.world_space ? moved : Vec2(0));
    emit_bursts(births);
    emitter.alive = emitter.particles.size();
}

} // namespace

void particle_system(App& app) {
    app.import(particle_source_system);
    app.system<step_particles>("Particles").phase(OnStore).multi_threaded();
}

} // namespace orrery
