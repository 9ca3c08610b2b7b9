#include "component_definitions.hpp"
#include "input_names.hpp"
#include "report.hpp"
#include "savable.hpp"

#include <orrery/app/screen_size.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/scene/unsaved.hpp>
#include <orrery/scene/written_path.hpp>

namespace orrery {

namespace fs = std::filesystem;

void PhysicsSettings::describe(reflect::Describe<PhysicsSettings>& type) {
    type.field(&PhysicsSettings::length_unit).range(1e-6, 1e6);
}

void ProjectSettings::describe(reflect::Describe<ProjectSettings>& type) {
    type.field(&ProjectSettings::width).range(1, max_screen_side);
    type.field(&ProjectSettings::height).range(1, max_screen_side);
}

void Project::describe(reflect::Describe<Project>& type) {
    type.field(&Project::kept).keeps_unknown_keys();
    type.field(&Project::file).transient();
}

fs::path Project::resolve(std::string_view path) const {
    if (fs::path found = AssetRoot{file.parent_path(), true}.find(path); !found.empty()) return found;
    return file.parent_path() / portable_path(path);
}

Project read_project(const fs::path& file, Diagnostics& diagnostics) {
    const auto document = JsonDocument::open(file);
    if (document) return read_project(*document, file, diagnostics);
    diagnostics.push_back(document.error());
    return {.file = file};
}

Project read_project(const JsonDocument& document, const fs::path& file, Diagnostics& diagnostics) {
    Project project{.file = file};
    const std::size_t first = diagnostics.size();
    const reflect::Value root = document.read(diagnostics);
    reflect::Decoder decoder;
    if (root.is_object())
        decoder.read(project, root);
    else
        decoder.expected("a project: an object with \"default_scene\"", root);
    scene::check_input_actions(root, decoder.problems);
    scene::check_definitions(root, project.component_definitions, decoder.problems);
    for (const reflect::Problem& problem : decoder.problems)
        diagnostics.push_back(
            document.at(problem.origin, problem.severity, scene::locate({}, problem.path, problem.message)));
    scene::sort_by_place(std::span(diagnostics).subspan(first));
    return project;
}

std::expected<void, Diagnostic> save_project(const Project& project, const fs::path& file) {
    reflect::Encoder encoder(reflect::Purpose::Save);
    const reflect::Value root = encoder.write(project);
    scene::check_reads_back(reflect::type_of<Project>(), root, Catalog(), {}, encoder.problems);
    scene::check_json(root, 0, encoder.problems);
    scene::check_input_actions(root, encoder.problems);
    std::vector<ComponentDefinition> definitions = project.component_definitions;
    scene::check_definitions(root, definitions, encoder.problems);
    const auto error = std::ranges::find(encoder.problems, Severity::Error, &reflect::Problem::severity);
    if (error == encoder.problems.end()) return write_file(file, to_json(root) + '\n');
    const reflect::Problem& problem = *error;
    return std::unexpected(
        Diagnostic{.file = file.string(), .message = scene::locate({}, problem.path, problem.message)});
}

} // namespace orrery
