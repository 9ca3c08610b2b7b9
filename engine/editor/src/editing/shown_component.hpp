// An entity's components as the Inspector shows them: from the document, from a prefab's copy or from the game.
#pragma once

#include "context.hpp"

namespace orrery {
class World;
struct ComponentEntry;
} // namespace orrery

namespace orrery::editor {

struct ShownComponent {
    std::string key;
    /// Null for one that nothing knows. Good until Context::app_generation changes.
    const ComponentEntry* entry = nullptr;
    /// With every field.
    Value value;
    /// The part of that which this document gives. Null for what a prefab or the game gives alone.
    Value written;
    bool removable = true;
};

/// In the order of the file, after those of a prefab.
std::vector<ShownComponent> components_of(Context& context, Handle handle);
/// None if the entity lacks it.
std::optional<ShownComponent> find_component(Context& context, Handle handle, std::string_view key);
/// The same question, without the cost of putting its value together.
bool has_component(Context& context, Handle handle, std::string_view key);

/// Whether the component is known only from a world, as a prefab or the game has had a say in it.
bool comes_from_world(Context& context, Handle handle, std::string_view key);
/// The key under which the node has the component, which may be a former one.
std::string key_in(const Node& node, std::string_view key, const Catalog& catalog);

} // namespace orrery::editor
