// What projects and prefabs are called on disk.
#pragma once

#include <orrery/scene/asset_paths.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// In the order in which a folder is searched for them.
inline constexpr std::string_view project_file_names[] = {"project.json", "project.jengine"};

/// By its name alone.
inline bool is_project_file(const std::filesystem::path& file) {
    return std::ranges::contains(project_file_names, file.filename().string());
}

/// The paths that a prefab's id can stand for, in the order in which they are tried.
inline std::vector<std::string> prefab_spellings(std::string_view prefab_id) {
    const std::string id(prefab_id);
    if (id.empty()) return {};
    if (id.ends_with(".prefab")) return {id};
    return {id + ".prefab", "prefabs/" + id + ".prefab", id};
}

/// The first of those that is a file. Empty if there is none.
inline std::filesystem::path find_prefab_file(const AssetRoot& root, std::string_view prefab_id) {
    for (const std::string& spelling : prefab_spellings(prefab_id))
        if (std::filesystem::path file = root.find(spelling); !file.empty()) return file;
    return {};
}

} // namespace orrery
