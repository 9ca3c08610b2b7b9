#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/value.hpp>
#include <orrery/replay/snapshot.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>

namespace orrery {

/// One place at which two snapshots differ.
struct Difference {
    enum class Subject : std::uint8_t {
        Entity,
        Resource,
        Events,     ///< those of one type that are unread
        SavedState, ///< of a module or a service
        World,      ///< the clock, the seed, systems, the ids to come, the order of rows, and pending reports
    };

    Subject subject = Subject::Entity;
    /// Entities are matched by id.
    Entity entity;
    /// The entity's name, or the key of what is no entity.
    std::string name;
    /// Such as `transform.position`. Empty for the subject as a whole.
    std::string path;
    /// None where that side lacks it. An entity as a whole is the list of its components' keys.
    std::optional<reflect::Value> first, second;
    /// In a long list only the first item that differs is given. So many more do.
    std::size_t further_items = 0;

    /// One line, such as `"Player" (entity 63) movable.speed: 5 -> 6`.
    std::string text() const;
};

/// Entities by slot, and then the rest. Floats are compared bit for bit, but for NaNs, which are all alike.
/// Throws as encode_snapshot does.
std::vector<Difference> diff(const App& app, const Snapshot& first, const Snapshot& second);

/// The same for two files, of any games: it needs no App, since a file describes its types.
std::expected<std::vector<Difference>, Diagnostic> diff_files(const std::filesystem::path& first,
                                                              const std::filesystem::path& second);

} // namespace orrery
