#include "prefab_library.hpp"

#include "reader.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/file_names.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>

namespace orrery::scene {

namespace fs = std::filesystem;
using reflect::quote;

namespace {

std::string no_such_prefab(const AssetRoot& root, std::string_view prefab_id) {
    for (const std::string& spelling : prefab_spellings(prefab_id))
        if (!near_miss(root.folder, spelling).empty() ||
            (root.is_project && !near_miss(root.folder / "assets", spelling).empty()))
            return root.missing("prefab", spelling);
    return root.missing("prefab", prefab_id);
}

} // namespace

PrefabLibrary::Found PrefabLibrary::find(std::string_view prefab_id) {
    if (const auto known = by_id_.find(prefab_id); known != by_id_.end()) return {known->second};
    const fs::path file = find_prefab_file(root_, prefab_id);
    if (file.empty()) return {.problem = no_such_prefab(root_, prefab_id)};
    Found found = open(file);
    if (found.prefab) by_id_.emplace(prefab_id, found.prefab);
    return found;
}

PrefabLibrary::Found PrefabLibrary::open(const fs::path& file) {
    std::error_code error;
    fs::path identity = fs::canonical(file, error);
    if (error) identity = file;

    if (const auto known = by_file_.find(identity); known != by_file_.end()) {
        const auto first = std::ranges::find(open_, known->second.get());
        if (first == open_.end()) return {known->second.get()};
        std::string chain;
        for (const Prefab* link : std::span(first, open_.end()))
            chain += quote(link->file.filename().string()) + " -> ";
        return {.severity = Severity::Error,
                .problem = "the prefab contains itself: " + chain + quote((*first)->file.filename().string())};
    }
    if (open_.size() == max_prefab_depth)
        return {.severity = Severity::Error,
                .problem = "prefabs are nested deeper than the limit of " + std::to_string(max_prefab_depth)};

    Prefab& prefab = *(by_file_[identity] = std::make_unique<Prefab>());
    prefab.file = file;
    files.push_back(file);
    open_.push_back(&prefab);
    try {
        read(prefab);
    } catch (...) {
        open_.pop_back();
        by_file_.erase(identity);
        throw;
    }
    open_.pop_back();
    any_failed_ = any_failed_ || prefab.failed;
    return {&prefab};
}

void PrefabLibrary::read(Prefab& prefab) {
    const auto document = read_file(prefab.file).and_then([&](std::string text) {
        prefab.bytes = text.size();
        return JsonDocument::parse(std::move(text), prefab.file.string());
    });
    if (!document) {
        diagnostics.push_back(document.error());
        prefab.failed = true;
        return;
    }
    Reader reader(prefab.content, *this);
    reader.read_prefab(*document);
    prefab.bytes += reader.bytes_added();
    prefab.failed = reader.met_failed_prefab() || has_errors(prefab.content.diagnostics);
    diagnostics.append_range(std::exchange(prefab.content.diagnostics, {}));
}

void PrefabLibrary::forget_stale() {
    const bool all = known_components_ != catalog_->components().size();
    if (!all && !any_failed_) return;
    std::erase_if(by_id_, [&](const auto& entry) { return all || entry.second->failed; });
    std::erase_if(by_file_, [&](const auto& entry) { return all || entry.second->failed; });
    known_components_ = catalog_->components().size();
    any_failed_ = false;
}

void PrefabLibrary::adopt(PrefabLibrary other) {
    // The game may change its working folder later.
    std::error_code ignored;
    other.root_.folder = fs::absolute(other.root_.folder.empty() ? "." : other.root_.folder, ignored);
    forget_stale();
    if (other.root_ == root_) other.by_file_.merge(by_file_);
    *this = std::move(other);
    diagnostics.clear();
    files.clear();
}

} // namespace orrery::scene
