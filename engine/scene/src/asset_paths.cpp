#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>

namespace orrery {

namespace fs = std::filesystem;

AssetRoot AssetRoot::of(const fs::path& folder) {
    const fs::path project = find_project(folder);
    return project.empty() ? AssetRoot{folder} : AssetRoot{project.parent_path(), true};
}

fs::path AssetRoot::find(std::string_view path) const {
    if (path.contains('\0')) return {};
    std::error_code ignored;
    if (fs::path file = folder / portable_path(path); fs::is_regular_file(file, ignored)) return file;
    if (fs::path file = folder / "assets" / portable_path(path); is_project && fs::is_regular_file(file, ignored))
        return file;
    return {};
}

std::string AssetRoot::missing(std::string_view kind, std::string_view path) const {
    const char* const where = is_project ? " in the project's folder or its assets/" : " in the scene's folder";
    std::string cause = near_miss(folder, path);
    if (cause.empty() && is_project) cause = near_miss(folder / "assets", path);
    return std::format("there is no {} {}{}{}", kind, reflect::quote(path),
                       fs::path(portable_path(path)).is_absolute() ? "" : where, cause);
}

AssetPaths& AssetPaths::of(App& app) {
    if (AssetPaths* const present = app.world().try_resource<AssetPaths>()) return *present;
    AssetPaths& made = app.world().emplace_resource<AssetPaths>();
    SavedState::of(app).add<std::vector<SavedRoot>>(
        "asset_roots", [&made](auto& roots) { made.save(roots); }, [&made](const auto& roots) { made.restore(roots); });
    return made;
}

fs::path AssetPaths::find(std::string_view path) const {
    const std::scoped_lock lock(mutex_);
    for (const AssetRoot& root : roots_)
        if (fs::path file = root.find(path); !file.empty()) return file;
    return roots_.empty() ? AssetRoot().find(path) : fs::path();
}

void AssetPaths::warn_of_missing(std::string_view kind, std::string_view path) {
    const std::scoped_lock lock(mutex_);
    if (!missing_.insert(fs::path(portable_path(path)).lexically_normal()).second) return;
    if (roots_.empty())
        log::warning("there is no {} {}", kind, reflect::quote(path));
    else
        log::warning("{}", roots_.front().missing(kind, path));
}

void AssetPaths::add_root(AssetRoot root) {
    // The game may change its working folder later.
    std::error_code ignored;
    root.folder = root.folder.empty() ? fs::current_path(ignored) : fs::absolute(root.folder, ignored);
    const std::scoped_lock lock(mutex_);
    if (home_.empty()) home_ = root.folder;
    std::erase(roots_, root);
    roots_.insert(roots_.begin(), std::move(root));
    ++revision_;
}

void AssetPaths::add_missing(std::string_view path) {
    const std::scoped_lock lock(mutex_);
    missing_.insert(fs::path(portable_path(path)).lexically_normal());
}

std::size_t AssetPaths::revision() const {
    const std::scoped_lock lock(mutex_);
    return revision_;
}

AssetPaths::SavedRoot AssetPaths::saved(const AssetRoot& root) const {
    if (root.folder == home_) return {"", root.is_project};
    return {root.folder.lexically_normal().lexically_proximate(home_.lexically_normal()).string(), root.is_project};
}

AssetRoot AssetPaths::restored(const SavedRoot& root) const {
    return {root.folder.empty() ? home_ : (home_ / root.folder).lexically_normal(), root.is_project};
}

void AssetPaths::save(std::vector<SavedRoot>& roots) const {
    const std::scoped_lock lock(mutex_);
    roots.clear();
    for (const AssetRoot& root : roots_) roots.push_back(saved(root));
}

void AssetPaths::restore(const std::vector<SavedRoot>& roots) {
    std::vector<SavedRoot> present;
    save(present);
    if (roots.empty() || roots == present) return;
    const std::scoped_lock lock(mutex_);
    roots_.clear();
    for (const SavedRoot& root : roots) roots_.push_back(restored(root));
    ++revision_;
}

} // namespace orrery
