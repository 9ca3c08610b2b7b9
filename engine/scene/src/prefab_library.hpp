#pragma once

#include "asset_files.hpp"
#include "staged_scene.hpp"

namespace orrery::scene {

/// A prefab file, decoded, linked and with the prefabs in it expanded. A parent comes before its children.
struct Prefab {
    StagedScene content;
    std::filesystem::path file;
    /// The bytes of text that it stands for, each copy of a nested prefab counted.
    std::size_t bytes = 0;
    /// Whether it or a prefab that it uses has an error.
    bool failed = false;
};

/// Finds prefab files and reads each once.
class PrefabLibrary {
public:
    struct Found {
        /// Null if it is missing or refused.
        const Prefab* prefab = nullptr;
        /// Why not, for the asker to report at its own place.
        Severity severity = Severity::Warning;
        std::string problem;
    };

    PrefabLibrary(const Catalog& catalog, AssetRoot root) : catalog_(&catalog), root_(std::move(root)) {}

    Found find(std::string_view prefab_id);
    Found open(const std::filesystem::path& file);
    /// Forgets the files that failed, and all if components have been registered since, so that they are read again.
    void forget_stale();
    /// Takes over another's root and prefabs, for use from now on. Its own stay, if the root is the same.
    void adopt(PrefabLibrary other);

    const Catalog& catalog() const { return *catalog_; }
    const AssetRoot& root() const { return root_; }

    /// The problems inside the files that were read, and those files. The caller may take both.
    Diagnostics diagnostics;
    std::vector<std::filesystem::path> files;
    /// What these prefabs name, and the scenes that use them.
    AssetFiles assets;

private:
    void read(Prefab& prefab);

    const Catalog* catalog_;
    AssetRoot root_;
    /// By canonical path.
    std::map<std::filesystem::path, std::unique_ptr<Prefab>> by_file_;
    std::map<std::string, const Prefab*, std::less<>> by_id_;
    /// Those being read, outermost first.
    std::vector<const Prefab*> open_;
    std::size_t known_components_ = catalog_->components().size();
    bool any_failed_ = false;
};

} // namespace orrery::scene
