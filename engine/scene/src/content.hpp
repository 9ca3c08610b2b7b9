#pragma once

#include "prefab_library.hpp"

#include <orrery/scene/project.hpp>

#include <optional>
#include <set>

namespace orrery::scene {

/// Drops what was kept of a component: its unknown fields or, if it is unknown itself, all of it.
void forget_component(reflect::UnknownKeys& in_components, std::string_view key);

/// The resource through which code that has only a World reaches files. Only where it looks is in snapshots.
class Content final : detail::ComponentObserver {
public:
    explicit Content(App& app) : prefabs(app.catalog(), {}), paths(AssetPaths::of(app)), app_(app) {}

    /// Makes it if there is none.
    static Content& of(App& app);
    /// Throws if there is none.
    static Content& of(World& world);

    const Catalog& catalog() const { return app_.catalog(); }
    /// From now on, the components that have these unknown fields take them along when they are removed.
    void watch(const KeptKeys& kept);
    /// Tells `paths` of the missing files that diagnostics have named, so that nothing warns of them again.
    void settle_assets();

    PrefabLibrary prefabs;
    AssetPaths& paths;
    /// As it was loaded.
    std::optional<Project> project;

private:
    void join_snapshots();
    void reinstate_project() const;
    void removing(Entity entity, const detail::Component& component) override;
    void despawning(Entity, const detail::Component&) override {}

    App& app_;
    std::set<ComponentId> watched_;
};

} // namespace orrery::scene
