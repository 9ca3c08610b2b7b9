#include "document/instance.hpp"

#include "document/document.hpp"
#include "document/scene_json.hpp"
#include "document/source_file.hpp"

#include <orrery/scene/packages.hpp>
#include <orrery/scene/prefab.hpp>
#include <orrery/scene/unsaved.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace orrery::editor {
namespace {

/// A process keeps the library that it first loaded from a path, whatever becomes of the file.
void warn_of_rebuilt_packages(const LoadResult& packages, Diagnostics& diagnostics) {
    static std::map<std::filesystem::path, std::filesystem::file_time_type> loaded;
    for (const std::filesystem::path& file : packages.files) {
        if (file.extension() != ".so") continue;
        std::error_code ignored;
        const auto written = std::filesystem::last_write_time(file, ignored);
        if (packages) loaded.try_emplace(file, written);
        if (const auto first = loaded.find(file); first == loaded.end() || first->second == written) continue;
        diagnostics.push_back({.severity = Severity::Warning,
                               .file = file.string(),
                               .message = "it has been built again, and the editor still runs its old code; start the "
                                          "editor again to use the new"});
    }
}

} // namespace

Instance::Instance(const Document& document, Module game) : app_(std::make_unique<App>()) {
    app_->import(game).import(scene_components);
    read_project(document);
}

void Instance::read_project(const Document& document) {
    Diagnostics diagnostics = document.project_unreadable();
    project_.reset();
    if (!document.contents().project.is_null()) {
        const std::filesystem::path file = document.project_file().empty() ? "project.json" : document.project_file();
        const auto json = JsonDocument::parse(document.draft().project_bytes(), file.string());
        if (!json) diagnostics.push_back(json.error());
        project_ = json ? orrery::read_project(*json, file, diagnostics) : Project{.file = file};
        try {
            const LoadResult packages = load_packages(*app_, *project_);
            diagnostics.append_range(packages.diagnostics);
            warn_of_rebuilt_packages(packages, diagnostics);
            diagnostics.append_range(define_components(*app_, *project_));
        } catch (const std::exception& error) {
            diagnostics.push_back({.file = file.string(), .message = error.what()});
        }
    }
    problems_.erase(problems_.begin(), problems_.begin() + static_cast<std::ptrdiff_t>(project_problems_));
    project_problems_ = diagnostics.size();
    for (std::size_t i = 0; i < diagnostics.size(); ++i)
        problems_.insert(problems_.begin() + static_cast<std::ptrdiff_t>(i), Message::of(diagnostics[i]));
}

bool Instance::load(const Document& document) {
    const Contents& contents = document.contents();
    problems_.resize(project_problems_);
    by_node_.clear();
    parts_.clear();
    handles_.clear();
    for (const Diagnostic& diagnostic : document.unreadable()) problems_.push_back(Message::of(diagnostic));

    // The text that would be saved, so that a problem has the line that it will have in the file.
    const Value json = scene_json(contents);
    const std::string name = document.file().empty() ? "the new scene" : document.file().string();
    const auto scene =
        JsonDocument::parse(contents.is_prefab ? to_json(json, 2) : document.draft().scene->text_for(json), name);
    if (!scene) {
        problems_.push_back(Message::of(scene.error()));
        return false;
    }
    LoadResult result;
    try {
        result = load_scene(*app_, *scene, document.root(), project_);
    } catch (const std::exception& error) {
        result.diagnostics.push_back({.file = name, .message = error.what()});
    }
    report(result.diagnostics, document, *scene);
    if (!result) return false;

    handles_.reserve(result.entities.size());
    for (std::size_t i = 0; i < contents.order.size(); ++i) bind(contents.order[i], result.entities[i]);
    for (const NodeId id : contents.order)
        if (is_prefab_copy(*contents.find(id))) bind_parts(id);
    return true;
}

// A diagnostic belongs to the entity whose text holds its place.
void Instance::report(const Diagnostics& diagnostics, const Document& document, const JsonDocument& scene) {
    if (diagnostics.empty()) return;
    using Place = std::pair<std::uint32_t, std::uint32_t>;
    const auto place_of = [&](std::uint32_t origin) {
        const Diagnostic at = scene.at(origin, Severity::Error, {});
        return Place(at.line, at.column);
    };
    std::vector<std::uint32_t> starts;
    Diagnostics ignored;
    const Value root = scene.read(ignored, "entities", [&](Value& item) { starts.push_back(item.origin()); });
    const auto next_key = std::ranges::find_if(
        root.members(), [&](const reflect::Member& key) { return key.value.origin() > root["entities"].origin(); });
    const Place end = next_key == root.members().end() ? Place(UINT32_MAX, 0) : place_of(next_key->value.origin() - 1);
    const std::string name = scene.at(0, Severity::Error, {}).file;

    for (Diagnostic diagnostic : diagnostics) {
        const Place place(diagnostic.line, diagnostic.column);
        Handle about;
        if (diagnostic.file == name) {
            const auto after = std::ranges::upper_bound(starts, place, {}, place_of);
            if (after != starts.begin() && place < end)
                about.node = document.contents().order[static_cast<std::size_t>(after - starts.begin() - 1)];
            // A prefab was loaded in the form of a scene, whose lines are not those of its file.
            if (document.contents().is_prefab) diagnostic.line = diagnostic.column = 0;
        }
        problems_.push_back(Message::of(diagnostic, about));
    }
}

bool Instance::failed() const {
    return std::ranges::contains(problems_, log::Level::Error, &Message::level);
}

std::span<const Entity> Instance::parts(NodeId node) const {
    const auto found = parts_.find(node);
    return found == parts_.end() ? std::span<const Entity>() : found->second;
}

Entity Instance::entity_of(Handle handle) const {
    if (handle.part != 0)
        return handle.part <= parts(handle.node).size() ? parts(handle.node)[handle.part - 1] : Entity();
    const auto index = static_cast<std::size_t>(handle.node);
    return index < by_node_.size() ? by_node_[index] : Entity();
}

Handle Instance::handle_of(Entity entity) const {
    const auto found = handles_.find(entity);
    return found == handles_.end() ? Handle() : found->second;
}

void Instance::bind(NodeId node, Entity entity) {
    const auto index = static_cast<std::size_t>(node);
    if (index >= by_node_.size()) by_node_.resize(index + 1);
    by_node_[index] = entity;
    handles_[entity] = {node};
}

void Instance::bind_parts(NodeId node) {
    const World& world = app_->world();
    const ComponentId map_object = world.find_component("map_object");
    std::vector<Entity> found;
    const auto descend = [&](const auto& self, Entity parent) -> void {
        for (const Entity child : world.children(parent)) {
            if (handles_.contains(child) || (map_object != ComponentId::None && world.read_by_id(child, map_object)))
                continue;
            found.push_back(child);
            handles_[child] = {node, static_cast<std::uint32_t>(found.size())};
            self(self, child);
        }
    };
    descend(descend, entity_of({node}));
    if (!found.empty()) parts_[node] = std::move(found);
}

void Instance::unbind(NodeId node) {
    if (!entity_of({node})) return;
    for (const Entity part : parts(node)) handles_.erase(part);
    parts_.erase(node);
    handles_.erase(std::exchange(by_node_[static_cast<std::size_t>(node)], {}));
}

} // namespace orrery::editor
