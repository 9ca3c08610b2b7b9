#pragma once

#include <orrery/app/catalog.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/unknown_keys.hpp>

namespace orrery {

/// Components by key that are on no entity yet. As a field it has the form of an entity's `components`, and is checked,
/// dumped, saved and hashed as those are. Each costs an allocation.
class ComponentBag {
public:
    /// Puts in the component that is registered as `key`, in place of any that has that key.
    template <class T>
    ComponentBag& set(std::string_view key, const T& value) {
        static_assert(std::is_copy_constructible_v<T>, "A bag holds copies of its components");
        return put(key, reflect::Object(reflect::type_of<T>(), &value));
    }
    /// Null if the bag has no T under that key.
    template <class T>
    const T* find(std::string_view key) const {
        return static_cast<const T*>(find(key, reflect::type_of<T>()));
    }
    bool empty() const { return items_.empty() && kept_.empty(); }

    static void describe(reflect::Describe<ComponentBag>& type);

private:
    friend void set_components(World& world, Entity entity, ComponentBag bag);

    struct Item {
        std::string key;
        reflect::Object value;
    };

    ComponentBag& put(std::string_view key, reflect::Object value);
    const void* find(std::string_view key, const reflect::Type& type) const;
    std::vector<reflect::Part> parts() const;
    void load(const reflect::Value& value, reflect::Decoder& decoder);

    std::vector<Item> items_;
    reflect::UnknownKeys kept_;
};

// These two need the module `scene_components`, and may be called wherever World::set may.

/// Gives the entity the bag's components as new ones, after removing those that it has of the same keys. So they are
/// initial values, and may have an owner. Throws, changing nothing, if one is not of the type that its key stands for.
void set_components(World& world, Entity entity, ComponentBag bag);

/// Removes the component of that key, or the unknown one that was kept under it. Does nothing if there is neither.
void remove_component(World& world, Entity entity, std::string_view key);

} // namespace orrery
