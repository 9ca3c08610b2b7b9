#pragma once

#include <orrery/app/catalog.hpp>
#include <orrery/app/service.hpp>
#include <orrery/ecs/world.hpp>

#include <forward_list>

namespace orrery {

class App;
class Packages;
struct Package;

/// A part of a game: a function that registers components and adds systems.
using Module = void (*)(App&);

/// A World, with the catalog that lets files, dumps and the hash see into it. One thread at a time may call it.
class App {
public:
    App();
    /// Stops any running services and destroys all in reverse, while the world is still whole.
    ~App();

    World& world() { return world_; }
    const World& world() const { return world_; }
    const Catalog& catalog() const { return catalog_; }
    Services& services() { return services_; }
    const Services& services() const { return services_; }
    /// See <orrery/app/package.hpp>.
    Packages& packages() { return *packages_; }
    const Packages& packages() const { return *packages_; }

    /// Calls the module, unless it was imported before. One that throws does not count as imported.
    App& import(Module module);
    /// The same for a package, whose dependencies must have been imported.
    App& import(const Package& package);

    /// Makes T known under `key`. Doing so again is harmless; a taken key, or a second key for T, throws Error.
    template <class T>
    ComponentId component(std::string_view key, Visibility visibility = Visibility::Public) {
        static_assert(reflect::Reflected<T>, "This type is not reflected: make it an aggregate, or give it describe()");
        const reflect::Type& type = reflect::type_of<T>();
        claim("component", key, type);
        const ComponentId id = world_.component<T>(key);
        add_component(key, id, type, visibility);
        return id;
    }
    /// Defines a component from a type that was built at run time. Its key is the type's name.
    ComponentId define_component(reflect::Type type, Storage storage = Storage::Table);
    /// Keeps those types alive, for values of them that may outlive the App.
    std::shared_ptr<const void> defined_types() const { return defined_types_; }

    /// Makes the resource T known under `key`, so that it is dumped, hashed and in snapshots.
    /// If the world has none, it gets a T{}.
    template <class T>
    T& resource(std::string_view key) {
        static_assert(reflect::Reflected<T>, "This type is not reflected: make it an aggregate, or give it describe()");
        const auto find = [](const World& world) -> const void* { return world.try_resource<T>(); };
        const auto ensure = [](World& world) -> void* {
            T* const present = world.try_resource<T>();
            return present ? present : &world.emplace_resource<T>();
        };
        const auto remove = [](World& world) { world.remove_resource<T>(); };
        claim("resource", key, reflect::type_of<T>());
        if (catalog_.add(ResourceEntry{std::string(key), &reflect::type_of<T>(), find, ensure, remove}))
            world_.name_resource<T>(key);
        return *static_cast<T*>(ensure(world_));
    }

    /// Makes the event E known under `key`, so that listings name it, and the hash, snapshots and recordings have it.
    /// Doing so again is harmless; a taken key, or a second key for E, throws Error.
    template <class E>
    void event(std::string_view key) {
        static_assert(reflect::Reflected<E>, "This type is not reflected: make it an aggregate, or give it describe()");
        const auto unread = [](const World& world) {
            std::vector<const void*> all;
            for (const E& each : world.unread_events<E>()) all.push_back(&each);
            return all;
        };
        const auto post = [](const Inbox& inbox, void* value) { inbox.publish(std::move(*static_cast<E*>(value))); };
        claim("event", key, reflect::type_of<E>());
        if (catalog_.add(EventEntry{std::string(key), &reflect::type_of<E>(), unread, post})) world_.name_event<E>(key);
    }

    /// Adds the service T(args...), which lives as long as the App, and a system of that name for its `update`.
    /// If the services are running it is initialized and started at once; should that throw, it is not added.
    template <class T, class... Args>
    T& service(std::string_view name, Args&&... args) {
        static_assert(std::is_convertible_v<T*, Service*>, "A service derives publicly from orrery::Service");
        claim_system(name);
        T* const made = new T(std::forward<Args>(args)...);
        services_.add(name, std::unique_ptr<Service>(made));
        return *made;
    }

    /// See World::system.
    template <class F>
    SystemBuilder system(std::string_view name, F function) {
        claim_system(name);
        return world_.system(name, std::move(function));
    }
    template <auto function>
    SystemBuilder system(std::string_view name) {
        claim_system(name);
        return world_.system<function>(name);
    }

    /// Also runs the system after each load, so that what it derives is right before the first frame.
    void run_after_load(Entity system);
    /// Runs those systems, but for any that is disabled or cannot run just now. A loader calls this last.
    void finish_load();

    /// Covers the world's structure and every bit of each registered component, resource and unread event.
    /// Linear in their number.
    std::uint64_t hash() const;

private:
    void claim(std::string_view kind, std::string_view key, const reflect::Type& type);
    void claim_system(std::string_view name);
    void add_component(std::string_view key, ComponentId id, const reflect::Type& type, Visibility visibility);

    // The world's columns call into these as they are destroyed, so they come first.
    std::shared_ptr<std::forward_list<reflect::Type>> defined_types_;
    World world_;
    Catalog catalog_;
    std::vector<Module> imported_;
    std::vector<Entity> after_load_;
    std::unique_ptr<Packages> packages_;
    // Last, so that they go first.
    Services services_{*this};
};

} // namespace orrery
