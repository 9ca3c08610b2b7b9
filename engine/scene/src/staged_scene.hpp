// A scene on its way into a world: read_scene.cpp fills it, link_scene.cpp resolves its names, load.cpp spawns it.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/load.hpp>

#include <memory_resource>

namespace orrery::scene {

inline constexpr std::size_t nobody = ~std::size_t{0};

/// Components that are decoded but not yet spawned. They keep their addresses.
class Staging {
public:
    struct Item {
        ComponentId id;
        const reflect::Type* type;
        void* value;
    };

    Staging() = default;
    Staging(const Staging&) = delete;
    ~Staging() {
        for (const Item& item : items_)
            if (item.value && !item.type->trivial) item.type->destroy(item.value);
    }

    void* add(ComponentId id, const reflect::Type& type) {
        Item& item = items_.emplace_back(id, &type, nullptr);
        void* const place = memory_.allocate(type.size, type.alignment);
        type.construct(place);
        return item.value = place;
    }
    std::span<const Item> items() const { return items_; }

private:
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<Item> items_;
};

struct StagedEntity {
    std::optional<std::string> name;
    /// Its components are the staged items from the previous entity's end to this one.
    std::size_t components_end = 0;
    std::size_t parent = nobody;
    std::size_t depth = 0;
};

/// An entity's `parent` and `parent_index`, as written.
struct ParentLink {
    std::size_t child;
    reflect::Value name;
    reflect::Value index;
};

/// A field that names an entity.
struct Reference {
    std::size_t owner;
    std::string path;
    reflect::Value written;
    std::size_t target = nobody;
};

/// A component with references. It is decoded again once the entities have ids.
struct Referrer {
    std::size_t owner;
    std::size_t item;
    reflect::Value written;
};

struct StagedScene {
    explicit StagedScene(const JsonDocument& source) : document(source) {}

    /// Reports a problem with an entity, or with the scene if that is `nobody`.
    void report(Severity severity, std::uint32_t origin, std::size_t entity, std::string_view path,
                std::string_view message);
    /// `"Crate"`, or for an entity without a name its place: `entities[3]`.
    std::string label(std::size_t entity) const;

    const JsonDocument& document;
    Diagnostics diagnostics;
    SceneInfo info;
    std::vector<StagedEntity> entities;
    Staging components;
    std::vector<std::pair<std::size_t, KeptKeys>> kept;
    std::vector<ParentLink> parents;
    std::vector<Reference> references;
    std::vector<Referrer> referrers;
};

/// Decodes and checks the whole document. It touches no world.
void read_scene(StagedScene& scene, const Catalog& catalog);
/// Fills in each parent, depth and reference, reporting those that lead nowhere or in a circle.
void link_scene(StagedScene& scene);

} // namespace orrery::scene
