#include "settings.hpp"

#include <orrery/app/app.hpp>
#include <orrery/assets.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/particles.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/scene/json.hpp>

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
}

} // namespace

std::expected<ParticleFile, Diagnostic> ParticleFile::read(const std::filesystem::path& file, Diagnostics& problems) {
    const auto document = JsonDocument::open(file);
    if (!document) return std::unexpected(document.error());
    Diagnostics found;
    const reflect::Value root = document->read(found);
    ParticleFile result;
    reflect::Decoder decoder;
    if (root.is_object())
        decoder.read(result.fields, root);
    else
        decoder.expected("an object of an emitter's fields", root);
    if (!result.fields.particle_source.empty())
        decoder.error(root["particle_source"], "a particle file cannot have a particle_source of its own");
    for (const reflect::Problem& problem : decoder.problems)
        found.push_back(document->at(problem.origin, problem.severity,
                                     problem.path.empty() ? problem.message : problem.path + ": " + problem.message));

    const auto error = std::ranges::find(found, Severity::Error, &Diagnostic::severity);
    problems.insert(problems.end(), found.begin(), error);
    if (error == found.end()) return result;
    problems.insert(problems.end(), error + 1, found.end());
    return std::unexpected(*error);
}

void particle_source_system(App& app) {
    app.import(particle_components);
    app.run_after_load(app.system<apply_source>("ParticleSource").phase(OnStore));
}

} // namespace orrery
