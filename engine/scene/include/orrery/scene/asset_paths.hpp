#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace orrery {

class App;

/// Where a scene's asset paths start.
struct AssetRoot {
    std::filesystem::path folder;
    /// Whether the folder's `assets/` is searched too.
    bool is_project = false;

    /// For the scenes in a folder: the nearest project at or above it, or else the folder.
    static AssetRoot of(const std::filesystem::path& folder);

    /// The file that a path in content stands for; empty if there is none. Backslashes are separators.
    std::filesystem::path find(std::string_view path) const;
    /// Says that `find` gave nothing, and where it looked: `there is no image "a.png" in the scene's folder`.
    std::string missing(std::string_view kind, std::string_view path) const;

    bool operator==(const AssetRoot&) const = default;
};

/// The resource that finds a running game's files. Loading a scene keeps it up to date, and any thread may use it.
class AssetPaths {
public:
    /// Makes it if there is none.
    static AssetPaths& of(App& app);

    /// Looks from the newest root, then from the older ones, whose entities may still be there. With none it looks
    /// from the working folder.
    std::filesystem::path find(std::string_view path) const;
    /// Logs a warning that a file is missing, unless that is known already.
    void warn_of_missing(std::string_view kind, std::string_view path);

    void add_root(AssetRoot root);
    /// Notes that the user has been told of a missing file.
    void add_missing(std::string_view path);
    /// Grows with each add_root, after which `find` may answer otherwise.
    std::size_t revision() const;

    /// A root as snapshots hold it: from the first that was added, so that a saved game outlives a move of its folder.
    struct SavedRoot {
        std::string folder;
        bool is_project = false;

        bool operator==(const SavedRoot&) const = default;
    };
    /// To that form, and back.
    SavedRoot saved(const AssetRoot& root) const;
    AssetRoot restored(const SavedRoot& root) const;

private:
    void save(std::vector<SavedRoot>& roots) const;
    void restore(const std::vector<SavedRoot>& roots);

    mutable std::mutex mutex_;
    /// The newest first.
    std::vector<AssetRoot> roots_;
    /// The folder of the first root. Only add_root writes it, once.
    std::filesystem::path home_;
    std::set<std::filesystem::path> missing_;
    std::size_t revision_ = 0;
};

} // namespace orrery
