// A scene or a prefab on its way into a world: reader.hpp fills it, link_scene.cpp resolves its names, and
// spawn_scene.cpp spawns it.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/load.hpp>
#include <orrery/scene/prefab.hpp>

#include <map>
#include <memory_resource>

namespace orrery::scene {

class Content;

inline constexpr std::size_t nobody = ~std::size_t{0};
inline constexpr std::string_view instance_key = "prefab_instance";

/// Owns components that are decoded but not yet spawned. They keep their addresses.
class Staging {
public:
    Staging() = default;
    Staging(const Staging&) = delete;
    ~Staging() {
        for (const auto& [type, value] : to_destroy_)
            if (value) type->destroy(value);
    }

    /// A copy of `from`, or with null the default.
    void* make(const reflect::Type& type, const void* from) {
        void* const place = memory_.allocate(type.size, type.alignment);
        if (!type.trivial) to_destroy_.emplace_back(&type, nullptr);
        from ? type.copy(place, from) : type.construct(place);
        if (!type.trivial) to_destroy_.back().second = place;
        return place;
    }

private:
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<std::pair<const reflect::Type*, void*>> to_destroy_;
};

struct StagedComponent {
    ComponentId id;
    /// Whether it may hold stand-ins.
    bool refers;
    const reflect::Type* type;
    void* value;
};

struct StagedEntity {
    std::optional<std::string> name;
    /// Its range of StagedScene::components.
    std::size_t begin = 0, end = 0;
    std::size_t parent = nobody;
    /// Known only where the file has `parent` links.
    std::size_t depth = 0;
};

/// An entity's `parent` and `parent_index`, as written.
struct ParentLink {
    std::size_t child;
    reflect::Value name;
    reflect::Value index;
};

/// A field that names an entity. Until it is spawned, the field holds a stand-in for this.
struct Reference {
    std::size_t owner;
    std::string path;
    /// Null if it came from a prefab, with its target known.
    reflect::Value written;
    std::size_t target = nobody;
    bool is_partner = false;
};

/// What a field holds for the reference at that place in StagedScene::references; and the reverse, or `nobody`.
inline Entity stand_in(std::size_t reference) {
    return {static_cast<std::uint32_t>(reference + 1), UINT32_MAX};
}
inline std::size_t reference_of(Entity field) {
    return field.generation() == UINT32_MAX ? std::size_t{field.index()} - 1 : nobody;
}
/// Every field of the component that holds a stand-in, at any depth.
std::vector<Entity*> stand_ins(const StagedComponent& component);

struct StagedScene {
    /// Reports a problem with an entity, or with the file if that is `nobody`.
    void report(Severity severity, std::uint32_t origin, std::size_t entity, std::string_view path,
                std::string_view message);
    /// `"Crate"`, or for an entity without a name its place: `entities[3]`.
    std::string label(std::size_t entity) const;

    std::span<StagedComponent> components_of(std::size_t entity) {
        return std::span(components).subspan(entities[entity].begin, entities[entity].end - entities[entity].begin);
    }
    /// Null if the entity has none.
    StagedComponent* find(std::size_t entity, ComponentId id);
    /// Gives an entity a component that it lacks: a copy of `from`, or the default.
    StagedComponent& add(std::size_t entity, ComponentId id, const reflect::Type& type, const void* from = nullptr);

    /// Set only while it is being read from a file.
    const JsonDocument* document = nullptr;
    bool is_prefab = false;
    Diagnostics diagnostics;
    SceneInfo info;
    std::vector<StagedEntity> entities;
    /// How many of the entities a name can refer to. Those after them came from prefabs.
    std::size_t written = 0;
    std::vector<StagedComponent> components;
    Staging values;
    std::map<std::size_t, KeptKeys> kept;
    std::vector<ParentLink> parents;
    std::vector<Reference> references;
    /// The entities that are not to be spawned, each with the one of the world that takes its place, if any.
    std::map<std::size_t, Entity> present;
};

/// Fills in each parent, depth and reference, reporting those that lead nowhere or in a circle.
void link_scene(StagedScene& scene);
/// Fills in `present`, for a world that has only its persistent entities left.
void find_survivors(StagedScene& scene, World& world);
/// Moves the entities of a scene without errors into the world, and returns them in order.
std::vector<Entity> spawn_scene(StagedScene& scene, World& world, Content& content);

} // namespace orrery::scene
