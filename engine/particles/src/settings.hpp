// The fields of an emitter that people set, and that a particle file can therefore give.
#pragma once

#include <orrery/particles/particle_emitter.hpp>
#include <orrery/reflect/hash.hpp>

namespace orrery {

/// Calls `visit(field, bit)` for each, with its bit in Source::given.
template <class F>
void each_setting(const F& visit) {
    std::uint32_t bit = 1;
    for (const reflect::Field& field : reflect::type_of<ParticleEmitter>().fields)
        if (field.role == reflect::Role::Plain && field.name != "particle_source")
            visit(field, std::exchange(bit, bit << 1));
}

inline bool same_setting(const reflect::Field& field, const ParticleEmitter& a, const ParticleEmitter& b) {
    return reflect::hash(*field.type, field.in(&a)) == reflect::hash(*field.type, field.in(&b));
}

/// The path of the first that is not finite or out of range, as only code can make it; empty if all are sound.
std::string_view unsound_setting(const ParticleEmitter& emitter);

/// A module that registers `particle_emitter`.
void particle_components(class App& app);

} // namespace orrery
