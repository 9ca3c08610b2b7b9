#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/type_info.hpp>
#include <orrery/reflect/type_of.hpp>

#include <span>

namespace orrery {

class Inbox;
class World;

template <>
struct reflect::Reflect<Entity> {
    static Type make() { return basic_type<Entity>(Kind::Entity); }
};

/// Whether files, dumps and the reference know a component. The state hash covers it either way.
enum class Visibility : std::uint8_t { Public, Internal };

/// What App::component or App::define_component registered.
struct ComponentEntry {
    std::string key;
    ComponentId id = ComponentId::None;
    const reflect::Type* type = nullptr;
    Visibility visibility = Visibility::Public;
    /// The name of the package that registered it, if one did.
    std::string package;
};

/// What App::resource registered.
struct ResourceEntry {
    std::string key;
    const reflect::Type* type = nullptr;
    /// The resource in a world, or null if it has none.
    const void* (*find)(const World& world) = nullptr;
    /// Gives the world a default one unless it has one, and returns it.
    void* (*ensure)(World& world) = nullptr;
    void (*remove)(World& world) = nullptr;
};

/// What App::event registered.
struct EventEntry {
    std::string key;
    const reflect::Type* type = nullptr;
    /// Those in a world that some reader has yet to get, in order. They are good until the world changes.
    std::vector<const void*> (*unread)(const World& world) = nullptr;
    /// Inbox::publish, moving from `event`.
    void (*post)(const Inbox& inbox, void* event) = nullptr;
};

/// An App's reflected components, resources and events. Entries move when more are registered.
class Catalog {
public:
    /// In the order of registration.
    std::span<const ComponentEntry> components() const { return components_; }
    std::span<const ResourceEntry> resources() const { return resources_; }
    std::span<const EventEntry> events() const { return events_; }

    /// The public component of that key or former key, or null. Logarithmic for its key.
    const ComponentEntry* find(std::string_view key) const;
    /// Null for a component that was never registered. Constant time.
    const ComponentEntry* find(ComponentId id) const;

private:
    friend class App;

    void add(ComponentEntry entry);
    /// False if it was there already.
    bool add(ResourceEntry entry);
    bool add(EventEntry entry);

    std::vector<ComponentEntry> components_;
    std::vector<ResourceEntry> resources_;
    std::vector<EventEntry> events_;
    std::vector<std::size_t> by_key_;
    std::vector<std::size_t> by_id_;
};

} // namespace orrery
