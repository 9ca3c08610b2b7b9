#include "shell/file_choice.hpp"

#include <orrery/scene/file_names.hpp>
#include <orrery/scene/packages.hpp>

#include <algorithm>
#include <cstdlib>

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

std::optional<FolderEntry::Kind> entry_kind(const fs::path& file) {
    if (is_project_file(file)) return FolderEntry::Kind::Project;
    if (file.extension() == ".scene") return FolderEntry::Kind::Scene;
    if (file.extension() == ".prefab") return FolderEntry::Kind::Prefab;
    return {};
}

fs::path typed_path(const fs::path& folder, const std::string& name) {
    const char* const home = std::getenv("HOME");
    const bool from_home = home && (name == "~" || name.starts_with("~/"));
    const fs::path path = (from_home ? fs::path(home + name.substr(1)) : folder / name).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

} // namespace

std::expected<std::vector<FolderEntry>, std::string> list_folder(const fs::path& folder) {
    std::vector<FolderEntry> entries;
    std::error_code error, ignored;
    for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
         each.increment(error)) {
        std::string name = each->path().filename().string();
        const auto kind = each->is_directory(ignored) ? FolderEntry::Kind::Folder : entry_kind(name);
        if (kind && !name.starts_with('.')) entries.push_back({*kind, std::move(name)});
    }
    if (error && error != std::errc::no_such_file_or_directory) return std::unexpected(error.message());
    std::ranges::sort(entries);
    return entries;
}

FileChoice choose_file(FileFlow::Question question, const fs::path& folder, const std::string& name,
                       std::string_view extension) {
    using Kind = FileChoice::Kind;
    using Question = FileFlow::Question;
    std::error_code ignored;
    if (name.empty()) {
        const bool opens_project = question == Question::WhatToOpen && !project_of(folder).empty();
        return {opens_project ? Kind::Take : Kind::Refuse, folder};
    }
    fs::path path = typed_path(folder, name);
    if (fs::is_directory(path, ignored)) {
        const bool is_free = question == Question::NewProject && fs::is_empty(path, ignored);
        return {is_free ? Kind::Take : Kind::Enter, path};
    }
    if (question == Question::WhatToOpen)
        return fs::exists(path, ignored) ? FileChoice{Kind::Take, path}
                                         : FileChoice{Kind::Refuse, path, "There is no such file."};
    if (question == Question::NewProject && path.has_extension())
        return {Kind::Refuse, path, "The name of a project's folder cannot have a dot."};
    if (question != Question::NewProject && path.extension() != ".scene" && path.extension() != ".prefab")
        path += extension;
    if (!fs::exists(path, ignored)) return {Kind::Take, path};
    if (question == Question::WhereToSave && !fs::is_directory(path, ignored)) return {Kind::Replace, path};
    return {Kind::Refuse, path, "That name is taken."};
}

} // namespace orrery::editor
