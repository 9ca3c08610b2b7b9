#include "content.hpp"
#include "input_names.hpp"
#include "load_file.hpp"
#include "reader.hpp"
#include "report.hpp"

#include <orrery/scene/unsaved.hpp>

namespace orrery {
namespace {

namespace fs = std::filesystem;

void merge_info(SceneInfo& into, SceneInfo from) {
    into.version = std::max(into.version, from.version);
    if (into.name.empty()) into.name = std::move(from.name);
    std::set<std::string> present;
    for (const reflect::UnknownKey& kept : into.kept) present.insert(kept.key);
    for (reflect::UnknownKey& kept : from.kept)
        if (!present.contains(kept.key)) into.kept.push_back(std::move(kept));
}

LoadResult load(App& app, const JsonDocument& document, AssetRoot root, LoadOptions options,
                std::optional<Project> project = {}, scene::Earlier earlier = scene::Earlier::Keep) {
    // Each load reads its prefabs afresh, so that it sees edits, and one that fails leaves none behind.
    scene::PrefabLibrary prefabs(app.catalog(), std::move(root));
    if (const auto* present = app.world().try_resource<scene::Content>())
        prefabs.assets.targets = present->prefabs.assets.targets;
    scene::StagedScene staged;
    scene::Reader(staged, prefabs).read_scene(document);
    LoadResult result{.diagnostics = std::move(staged.diagnostics), .files = prefabs.files};
    result.diagnostics.append_range(prefabs.diagnostics);
    prefabs.assets.excuse_targets(prefabs.root(), result.diagnostics);
    for (auto& use : prefabs.assets.found) result.files.push_back(std::move(use.file));
    if (options.strict) promote_warnings(result.diagnostics);
    if (!result) return result;

    if (earlier == scene::Earlier::Replace) {
        scene::clear_scene(app.world());
        scene::find_survivors(staged, app.world());
        app.resource<SceneInfo>("scene") = {};
    }
    scene::Content& content = scene::Content::of(app);
    content.paths.add_root(prefabs.root());
    content.prefabs.adopt(std::move(prefabs));
    content.settle_assets();
    if (project) {
        scene::bind_input_actions(app, *project);
        content.project = project;
        app.resource<Project>("project") = std::move(*project);
    }
    merge_info(app.resource<SceneInfo>("scene"), std::move(staged.info));
    result.entities = spawn_scene(staged, app.world(), content);
    app.finish_load();
    return result;
}

} // namespace

void SceneInfo::describe(reflect::Describe<SceneInfo>& type) {
    type.field(&SceneInfo::version).range(1, newest_scene_version);
    type.field(&SceneInfo::kept).keeps_unknown_keys();
}

LoadResult scene::load_file(App& app, const fs::path& path, AssetRoot root, LoadOptions options,
                            std::optional<Project> project, Earlier earlier) {
    const auto document = JsonDocument::open(path);
    LoadResult result = document ? load(app, *document, std::move(root), options, std::move(project), earlier)
                                 : LoadResult{.diagnostics = {document.error()}};
    result.files.insert(result.files.begin(), path);
    return result;
}

Diagnostics scene::check_files(const App& app, std::span<const fs::path> paths, AssetRoot root,
                               const AssetCheck& check) {
    PrefabLibrary prefabs(app.catalog(), std::move(root));
    Diagnostics diagnostics;
    for (const fs::path& path : paths) {
        if (path.extension() == ".prefab") {
            prefabs.open(path);
        } else if (const auto document = JsonDocument::open(path)) {
            StagedScene staged;
            Reader(staged, prefabs).read_scene(*document);
            diagnostics.append_range(staged.diagnostics);
        } else {
            diagnostics.push_back(document.error());
        }
        diagnostics.append_range(std::exchange(prefabs.diagnostics, {}));
        prefabs.assets.forget();
    }
    prefabs.assets.excuse_targets(prefabs.root(), diagnostics);
    std::set<std::pair<std::string_view, fs::path>> checked;
    const auto check_once = [&](std::string_view kind, const fs::path& file) {
        std::error_code ignored;
        if (check && checked.emplace(kind, fs::canonical(file, ignored)).second)
            diagnostics.append_range(check(kind, file));
    };
    for (const fs::path& path : paths)
        if (path.extension() != ".prefab") check_once("scene", path);
    for (const fs::path& file : prefabs.files) check_once("prefab", file);
    for (const auto& [kind, file] : prefabs.assets.found) check_once(kind, file);
    return diagnostics;
}

LoadResult load_scene(App& app, const JsonDocument& document, LoadOptions options) {
    const auto* content = app.world().try_resource<scene::Content>();
    return load(app, document, content ? content->prefabs.root() : AssetRoot(), options);
}

LoadResult load_scene(App& app, const fs::path& path, LoadOptions options) {
    return scene::load_file(app, path, AssetRoot::of(path.parent_path()), options);
}

LoadResult load_scene(App& app, const JsonDocument& document, AssetRoot root, std::optional<Project> project) {
    return load(app, document, std::move(root), {}, std::move(project));
}

Diagnostics check_scene(const App& app, const fs::path& path) {
    return scene::check_files(app, {&path, 1}, AssetRoot::of(path.parent_path()));
}

} // namespace orrery
