// Reading any component of any entity, for showing it.
#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/type_info.hpp>
#include <orrery/reflect/type.hpp>

#include <optional>

namespace orrery {
class App;
class World;
} // namespace orrery

namespace orrery::editor {

/// One kind of component of an App.
struct ComponentView {
    std::string key;
    ComponentId id = ComponentId::None;
    /// Null for a tag, and for what is not registered or cannot be copied. It is then only there or not.
    const reflect::Type* type = nullptr;

    static ComponentView of(const App& app, ComponentId id);
    /// By its key, or by the name that the world has for it.
    static std::optional<ComponentView> find(const App& app, std::string_view key);
    /// The name, the parent, and all that are registered.
    static std::vector<ComponentView> all(const App& app);

    /// Null if the entity has none. Without a `type` it points to nothing in particular.
    const void* in(const World& world, Entity entity) const;
    /// As a dump has it, but an entity is its name. Without a `type` it is `true`.
    reflect::Value shown(const World& world, const void* value) const;
};

/// Its name, or else its id.
std::string entity_label(const World& world, Entity entity);
/// A value on one short line.
std::string brief_text(const reflect::Value& value);

} // namespace orrery::editor
