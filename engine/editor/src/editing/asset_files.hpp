// The files of a project that content can name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orrery::editor {

enum class AssetKind : std::uint8_t {
    Other,
    Scene,
    Prefab,
    Image,
    Atlas,
    Model,
    Map,
    Material,
    Font,
    Sound,
    Script,
    Particles,
    /// What only other assets name: a map's tileset, a model's buffer.
    Part
};

/// By its ending, in any case.
AssetKind kind_of_file(std::string_view path);
/// Whether a field with that reflect::Field::asset takes such a file. One of a kind that is not known takes any.
bool field_takes(std::string_view field_kind, AssetKind kind);

struct AssetFile {
    /// From the folder, as content gives it.
    std::string path;
    AssetKind kind = AssetKind::Other;

    bool operator==(const AssetFile&) const = default;
};

struct AssetList {
    /// Sorted by folder, then by name.
    std::vector<AssetFile> files;
    /// Whether there were too many to look at them all.
    bool cut_short = false;
};

/// Leaves out hidden folders, other projects and build trees.
AssetList list_assets(const std::filesystem::path& folder);

} // namespace orrery::editor
