// What projects and prefabs are called on disk.
#pragma once

#include <orrery/scene/asset_paths.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace orrery {

/// In the order in which a folder is searched for them.
inline constexpr std::string_view project_file_names[] = {"project.json", "project.jengine"};

/// By its name alone.
inline bool is_project_file(const std::filesystem::path& file) {
    return std::ranges::contains(project_file_names, file.filename().string());
}

/// The file that a `prefab_id` stands for: with `.prefab` added, also under `prefabs/`, or else as it is. Empty if
/// there is none.
inline std::filesystem::path find_prefab_file(const AssetRoot& root, std::string_view prefab_id) {
    if (prefab_id.empty()) return {};
    const std::string id(prefab_id);
    if (!id.ends_with(".prefab"))
        for (const std::string& spelling : {id + ".prefab", "prefabs/" + id + ".prefab"})
            if (std::filesystem::path file = root.find(spelling); !file.empty()) return file;
    return root.find(id);
}

} // namespace orrery
