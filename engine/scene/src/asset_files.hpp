#pragma once

#include <orrery/reflect/type.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <map>

namespace orrery::scene {

/// The files that content names in its asset fields.
class AssetFiles {
public:
    struct Use {
        std::string_view kind;
        std::filesystem::path file;
    };

    /// Whether the type has an asset field at any depth. Most have none, and are not searched.
    bool may_name_one(const reflect::Type& type);
    /// Notes a path. False if it leads nowhere and has not been met since `forget`.
    bool meet(const AssetRoot& root, std::string_view kind, const std::string& path);
    void forget() { met_.clear(); }
    /// Takes back the warnings of missing images that are targets. A camera may come after the sprite that shows it.
    void excuse_targets(const AssetRoot& root, Diagnostics& diagnostics) const;

    /// The names of the textures that cameras draw.
    std::set<std::string> targets;

    /// The caller may take both.
    std::vector<Use> found;
    std::vector<std::string> missing;

private:
    std::map<const reflect::Type*, bool> types_;
    std::set<std::pair<std::string_view, std::string>> met_;
};

} // namespace orrery::scene
