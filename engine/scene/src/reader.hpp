// Fills a StagedScene, and touches no world: read_scene.cpp reads files, expand.cpp copies prefabs in, and
// overrides.cpp edits the copies.
#pragma once

#include "child_index.hpp"
#include "prefab_library.hpp"

#include <orrery/scene/scene_decoder.hpp>

namespace orrery::scene {

/// Reads one thing, once.
class Reader final : SceneDecoder {
public:
    Reader(StagedScene& scene, PrefabLibrary& prefabs)
        : SceneDecoder(prefabs.catalog()), scene_(scene), prefabs_(prefabs) {}

    void read_scene(const JsonDocument& document);
    void read_prefab(const JsonDocument& document);
    /// One copy of a prefab. Names in the overrides are those of its own entities.
    void read_copy(const Prefab& prefab, std::string_view prefab_id, const reflect::Value& overrides);

    std::size_t bytes_added() const { return bytes_added_; }
    bool met_failed_prefab() const { return met_failed_prefab_; }

private:
    using Value = reflect::Value;

    /// An entity with a `prefab_instance`. Its own components wait, to be laid over the prefab's.
    struct Instance {
        std::size_t place;
        Value components;
    };
    /// A prefab's entities in the scene: its root, and the rest side by side.
    struct Copy {
        std::size_t root, begin, end;
    };
    struct Override;

    // read_scene.cpp
    bool refuse_version(const Value& root);
    void require_version_for_packages(const Value& root);
    void entity(Value& item);
    void branch(Value& item, std::size_t parent);
    void components(const Value& all);
    void find_partners(const StagedComponent& component, const reflect::Member& written, bool is_copy);
    void keep_entity_key(const std::string& key, Value& value);
    void finish();
    void read_entity(void* entity, const Value& value) override;
    void flush_problems();

    // expand.cpp
    void uses_prefab(const Value& prefab_id) override;
    const Prefab* find_prefab(const Value& prefab_id, std::string field);
    /// The prefab that it became a copy of, or null.
    const Prefab* expand(const Instance& instance);
    bool fits(const Prefab& prefab, const Value& at);
    Copy copy_in(const Prefab& prefab, std::size_t root);
    /// Adds `unknown` to what the current entity keeps, over any that is there.
    void keep_unknown_keys();
    /// Drops the kept keys in the lists that `value`, laid over what is at `path`, replaces.
    void forget_replaced(const Value::List& path, const Value& value);

    // overrides.cpp
    void apply_overrides(Copy copy, const Value& overrides);
    void override_entity(Copy copy, Override& edit);
    std::size_t find_child(Copy copy, Override& edit);
    void override_component(const ComponentEntry& entry, Override& edit);
    void override_field(const reflect::Type& type, void* object, reflect::Range range, Override& edit);
    void override_member(const reflect::Type& type, void* object, Override& edit);
    void override_kept(Value& kept, Override& edit);
    Value* find_kept(const Value::List& path, std::string_view key);

    // asset_fields.cpp
    /// Warns of the missing files that `value` names. `kind` is that of the asset field that it is in, if any.
    void find_assets(const reflect::Type& type, const Value& value, std::string_view kind, std::string_view field);

    StagedScene& scene_;
    PrefabLibrary& prefabs_;
    /// The entity that is being filled, and the one that messages name. They differ in an override of a child.
    std::size_t current_ = nobody, blamed_ = nobody;
    /// What messages put before the decoder's path.
    std::string prefix_;
    std::vector<Instance> instances_;
    /// Of the copy that is being overridden, once a path has led to a child.
    std::optional<ChildIndex> children_;
    std::size_t lost_paths_ = 0;
    std::set<std::string> warned_keys_, missing_prefabs_;
    std::size_t bytes_added_ = 0;
    bool too_large_ = false, met_failed_prefab_ = false;
};

} // namespace orrery::scene
