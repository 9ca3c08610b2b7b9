#include "settings.hpp"

#include <orrery/app/app.hpp>
#include <orrery/assets.hpp>
#include <orrery/components.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/encoder.hpp>

#include <algorithm>

namespace orrery {
namespace {

using reflect::Value;

/// Far past any use, and low enough that no product of settings overflows.
constexpr float limit = 1e9F;

void load(ParticleEmitter& emitter, const Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<ParticleEmitter>(), &emitter, value);
    each_setting([&](const reflect::Field& field, std::uint32_t bit) {
        if (!value[field.name].is_null()) emitter.source.given |= bit;
    });
}

// A saved emitter leaves out what its file says, and so goes on following that file.
Value dump(const ParticleEmitter& emitter, reflect::Encoder& encoder) {
    Value value = encoder.write_fields(reflect::type_of<ParticleEmitter>(), &emitter);
    if (encoder.purpose() != reflect::Purpose::Save || emitter.particle_source.empty()) return value;
    const ParticleEmitter defaults;
    const ParticleEmitter& inherited = emitter.source.file ? emitter.source.file->fields : defaults;
    each_setting([&](const reflect::Field& field, std::uint32_t bit) {
        if ((emitter.source.given & bit) == 0 && same_setting(field, emitter, inherited))
            std::erase_if(value.members(), [&](const reflect::Member& member) { return member.key == field.name; });
    });
    return value;
}

struct SavedSource {
    std::string path;
    std::string file_path;
    std::uint32_t given = 0;
};

} // namespace

// Only a snapshot holds it. A scene says the same by the fields that it gives.
void ParticleEmitter::Source::describe(reflect::Describe<Source>& type) {
    type.field(&Source::path).transient();
    type.field(&Source::file).transient();
    type.field(&Source::file_path).transient();
    type.field(&Source::given).transient();
    type.saved_as([](const Source& source) { return SavedSource{source.path, source.file_path, source.given}; },
                  [](Source& source, SavedSource&& saved) {
                      source = {std::move(saved.path), nullptr, std::move(saved.file_path), saved.given};
                  });
}

void ParticleEmitter::burst(std::uint32_t count) {
    progress.requested = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::uint64_t{progress.requested} + count, max_particles_in_an_emitter));
}

std::string_view unsound_setting(const ParticleEmitter& emitter) {
    const auto within = [](float low, auto... values) { return ((values >= low && values <= limit) && ...); };
    const auto range = [&](float low, Vec2 ends) { return within(low, ends.x, ends.y); };
    const auto color = [&](Color c) { return within(-limit, c.r, c.g, c.b, c.a); };
    if (!within(0, emitter.emission_rate)) return "particle_emitter.emission_rate";
    if (emitter.max_particles > max_particles_in_an_emitter) return "particle_emitter.max_particles";
    if (!range(0, emitter.lifetime)) return "particle_emitter.lifetime";
    if (!range(-limit, emitter.speed)) return "particle_emitter.speed";
    if (!range(-limit, emitter.angle)) return "particle_emitter.angle";
    if (!range(0, emitter.size_start)) return "particle_emitter.size_start";
    if (!range(0, emitter.size_end)) return "particle_emitter.size_end";
    if (!range(-limit, emitter.angular_velocity)) return "particle_emitter.angular_velocity";
    if (!range(0, emitter.spawn_area)) return "particle_emitter.spawn_area";
    if (!color(emitter.color_start)) return "particle_emitter.color_start";
    if (!color(emitter.color_end)) return "particle_emitter.color_end";
    if (!within(-limit, emitter.gravity_modifier)) return "particle_emitter.gravity_modifier";
    if (!within(0, emitter.drag)) return "particle_emitter.drag";
    return {};
}

void ParticleEmitter::describe(reflect::Describe<ParticleEmitter>& type) {
    using Self = ParticleEmitter;
    type.category("Visuals").doc("Gives off particles. Each range is [lowest, highest], and a particle draws its own.");
    type.field(&Self::particle_source)
        .asset(ParticleFile::kind)
        .doc("A file of these fields, for those not given here.");
    type.field(&Self::emission_rate).range(0, limit).doc("Particles a second.");
    type.field(&Self::max_particles).range(0, max_particles_in_an_emitter).doc("No more live at once.");
    type.field(&Self::burst_count)
        .range(0, max_particles_in_an_emitter)
        .doc("Above 0, so many come at once each time that it turns active, and there is no stream.");
    type.field(&Self::lifetime).range(0, limit).doc("Seconds.");
    type.field(&Self::speed).range(-limit, limit).doc("Units a second, at birth.");
    type.field(&Self::angle).range(-limit, limit).doc("The way that they set out, in radians from the entity's +X.");
    type.field(&Self::size_start).range(0, limit).doc("A particle's side at birth.");
    type.field(&Self::size_end).range(0, limit).doc("And at its end.");
    type.field(&Self::angular_velocity).range(-limit, limit).doc("Radians a second.");
    type.field(&Self::spawn_area).range(0, limit).doc("The size of a box around the entity in which they are born.");
    type.field(&Self::color_start).doc("Multiplies the texture at birth.");
    type.field(&Self::color_end).doc("And at the end.");
    type.field(&Self::gravity_modifier)
        .range(-limit, limit)
        .doc("The share of the project's 2D gravity that they feel.");
    type.field(&Self::drag).range(0, limit).doc("Slows them: a second leaves e^-drag of the speed.");
    type.field(&Self::world_space).doc("Whether they stay behind. If not, they move, turn and scale with the entity.");
    type.field(&Self::active).doc("Whether it emits. Those that live go on either way.");
    type.field(&Self::texture_id).asset("texture").doc("As for a sprite.");
    type.field(&Self::blend_mode).doc("Any but Alpha takes the place of the material's.");
    type.field(&Self::z_order).doc("Higher is on top.");
    type.field(&Self::alive).reported().doc("How many live.");
    type.field(&Self::particles).hidden();
    type.field(&Self::progress).hidden();
    type.field(&Self::source).rename("applied_source").hidden();
    type.load([](auto&... arguments) { load(arguments...); });
    type.dump([](const Self& emitter, reflect::Encoder& encoder) { return dump(emitter, encoder); });
}

void particle_components(App& app) {
    app.import(core_components).import(assets);
    app.component<ParticleEmitter>("particle_emitter");
    app.world().resource<Assets>().add_kind<ParticleFile>();
}

} // namespace orrery
