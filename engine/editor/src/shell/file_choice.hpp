// What the file dialog lists, and what it makes of a name that was typed.
#pragma once

#include "shell/file_flow.hpp"

#include <expected>
#include <vector>

namespace orrery::editor {

struct FolderEntry {
    enum class Kind : std::uint8_t { Folder, Project, Scene, Prefab };

    Kind kind;
    std::string name;

    auto operator<=>(const FolderEntry&) const = default;
};

/// Folders and then the files that the editor opens, by name, less the hidden ones. Or why it cannot be read.
/// That of a new project, which does not exist yet, is empty.
std::expected<std::vector<FolderEntry>, std::string> list_folder(const std::filesystem::path& folder);

struct FileChoice {
    enum class Kind : std::uint8_t { Take, Replace, Enter, Refuse };

    Kind kind;
    std::filesystem::path path{};
    /// Why it is refused. Empty if nothing has been typed yet.
    std::string reason{};
};

/// The name may be a path, from the folder, from the root or from `~`. One of a new file gets the extension if it has
/// none that the editor knows.
FileChoice choose_file(FileFlow::Question question, const std::filesystem::path& folder, const std::string& name,
                       std::string_view extension);

} // namespace orrery::editor
