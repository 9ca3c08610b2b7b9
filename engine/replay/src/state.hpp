#pragma once

#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/detail/world_image.hpp>
#include <orrery/reflect/object.hpp>

#include <memory>
#include <string>
#include <vector>

namespace orrery::replay {

struct Keyed {
    std::string key;
    reflect::Object value;
};

/// Values of a component that was sparse when a file was written, and is now in tables.
using LateValues = std::vector<detail::ValuesImage>;

/// What a Snapshot holds.
struct State {
    explicit State(const App& app);

    /// Throws unless it is that App's.
    void require_owner(const App& app) const;

    std::shared_ptr<const void> types; // first, so that it outlives the values; it also tells Apps apart
    Restored origin = Restored::FromMemory;
    detail::WorldImage world;
    LateValues late;
    std::vector<Keyed> resources;
    std::vector<Keyed> saved;
};

/// For a component, a resource or an event that has no type, or one that cannot be copied.
[[noreturn]] void refuse_to_save(std::string_view kind, std::string_view name, const reflect::Type* type);

/// Copies as `type` does.
detail::Copier copier_of(const reflect::Type& type);
/// The type that one of those was made from; null for any other.
const reflect::Type* reflected_type(detail::Copier copier);
/// Null if there is none of that key.
const reflect::Object* find(const std::vector<Keyed>& all, std::string_view key);

} // namespace orrery::replay
