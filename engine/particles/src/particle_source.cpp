#include "settings.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/assets.hpp>
#include <orrery/assets/reading.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/particles.hpp>

namespace orrery {
namespace {

void copy_setting(const reflect::Field& field, const ParticleEmitter& from, ParticleEmitter& to) {
    const reflect::Type& type = *field.type;
    type.lifecycle.destroy(type, field.in(&to));
    type.lifecycle.copy(type, field.in(&to), field.in(&from));
}

// A field is the emitter's own if its scene gave it, or if code has changed it since the last file.
void apply_source(ParticleEmitter& emitter, Res<const Assets> assets) {
    ParticleEmitter::Source& source = emitter.source;
    if (source.path == emitter.particle_source) return;
    source.path = emitter.particle_source;
    auto file = source.path.empty() ? nullptr : assets->get<ParticleFile>(source.path);
    if (!file) return;

    const ParticleEmitter defaults;
    const ParticleEmitter& before = source.file ? source.file->fields : defaults;
    each_setting([&](const reflect::Field& field, std::uint32_t bit) {
        if ((source.given & bit) == 0 && same_setting(field, emitter, before))
            copy_setting(field, file->fields, emitter);
    });
    source.file = std::move(file);
    source.file_path = source.path;
}

// Past the tracking of changes, which must not report one that the saved game never had.
void read_sources_again(World& world) {
    for (const auto [entity, emitter] : world.query<Entity, const ParticleEmitter>())
        if (auto& source = const_cast<ParticleEmitter::Source&>(emitter.source); !source.file_path.empty())
            source.file = world.resource<Assets>().get<ParticleFile>(source.file_path);
}

} // namespace

std::expected<ParticleFile, Diagnostic> ParticleFile::read(const std::filesystem::path& file, Diagnostics& problems) {
    ParticleFile result;
    const auto decode = [&](const reflect::Value& root, reflect::Decoder& decoder) {
        if (root.is_object())
            decoder.read(result.fields, root);
        else
            decoder.expected("an object of an emitter's fields", root);
        if (!result.fields.particle_source.empty())
            decoder.error(root["particle_source"], "a particle file cannot have a particle_source of its own");
    };
    return decode_file(file, problems, decode).transform([&] { return std::move(result); });
}

void particle_source_system(App& app) {
    app.import(particle_components);
    app.run_after_load(app.system<apply_source>("ParticleSource").phase(OnStore));
    SavedState::of(app).after_restore([&app](Restored from) {
        if (from == Restored::FromFile) read_sources_again(app.world());
    });
}

} // namespace orrery
