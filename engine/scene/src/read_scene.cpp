#include "reader.hpp"
#include "report.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/packages.hpp>

namespace orrery::scene {
namespace {

using reflect::quote;

struct SceneFile {
    int version = 1;
    std::string name;
    /// Empty by the time that this is decoded, as its items are read one at a time.
    std::vector<reflect::Value> entities;
    reflect::UnknownKeys kept;

    static void describe(reflect::Describe<SceneFile>& type) {
        type.field(&SceneFile::version).range(1, newest_scene_version);
        type.field(&SceneFile::kept).keeps_unknown_keys();
    }
};

} // namespace

void Reader::read_scene(const JsonDocument& document) {
    scene_.document = &document;
    const Value root = document.read(scene_.diagnostics, "entities", [this](Value& item) { entity(item); });
    current_ = blamed_ = nobody;
    if (refuse_version(root)) return;

    SceneFile file;
    if (root.is_object())
        read(file, root);
    else
        expected("a scene: an object with \"entities\"", root);
    if (!failed() && !root.find("entities"))
        warning(root, std::string("this file has no \"entities\", so it is an empty scene") +
                          (root.find("components") || root.find("children") ? "; it looks like a prefab" : ""));
    flush_problems();
    scene_.info = {file.version, std::move(file.name), std::move(file.kept)};
    finish();
    if (file.version < scene_version_for_packages) {
        scene_.document = &document;
        require_version_for_packages(root);
        scene_.document = nullptr;
    }
}

void Reader::read_prefab(const JsonDocument& document) {
    scene_.document = &document;
    scene_.is_prefab = true;
    Value root = document.read(scene_.diagnostics);
    if (refuse_version(root)) return;

    if (!root.is_object()) {
        expected("a prefab: one entity, with \"components\" and \"children\"", root);
    } else if (root.find("entities")) {
        error(root["entities"], "this is a scene; a prefab is one entity, with \"components\" and \"children\"");
    } else {
        int version = 1;
        read_member("version", reflect::type_of<int>(), &version, root["version"], {1, newest_scene_version});
        std::erase_if(root.members(), [](const reflect::Member& member) { return member.key == "version"; });
        if (!root.find("name") && !root.find("components") && !root.find("children"))
            warning(root, "this file has no \"components\" or \"children\", so it is an empty prefab");
        flush_problems();
        branch(root, nobody);
    }
    flush_problems();
    if (scene_.entities.size() > max_prefab_entities)
        scene_.report(Severity::Error, root.origin(), nobody, {},
                      "the prefab has more than the limit of " + std::to_string(max_prefab_entities) + " entities");
    finish();
}

// A newer file may differ in any way, so the other complaints about it would only mislead.
bool Reader::refuse_version(const Value& root) {
    const Value& version = root["version"];
    if (!version.is_number() || version.number() <= newest_scene_version) return false;
    scene_.diagnostics.clear();
    error(version, std::string(scene_.is_prefab ? "the prefab" : "the scene") + " has version " +
                       reflect::summary(version) + ", and this engine reads up to " +
                       std::to_string(newest_scene_version));
    flush_problems();
    scene_.document = nullptr;
    return true;
}

void Reader::require_version_for_packages(const Value& root) {
    if (!has_package_components(catalog())) return;
    // Prefabs and overrides bring components that were not decoded here, and a bag's are not among the entity's.
    const ComponentEntry* used = nullptr;
    std::size_t user = nobody;
    for (std::size_t entity = 0; entity < scene_.entities.size() && !used; ++entity) {
        for (const StagedComponent& component : scene_.components_of(entity)) {
            const ComponentEntry* const entry = catalog().find(component.id);
            if (used || entry->package.empty()) continue;
            used = entry;
            user = entity;
        }
    }
    if (!used) used = first_from_package();
    if (!used) return;
    scene_.report(Severity::Error, (root.find("version") ? root["version"] : root).origin(), user, {},
                  quote(used->key) + " is a component of the package " + quote(used->package) +
                      ", so the scene needs \"version\": " + std::to_string(scene_version_for_packages) +
                      " beside its \"entities\"");
    sort_by_place(scene_.diagnostics);
}

void Reader::entity(Value& item) {
    current_ = blamed_ = scene_.entities.size();
    scene_.entities.emplace_back();
    if (!item.is_object()) {
        expected("an object with \"name\" and \"components\"", item);
        return flush_problems();
    }
    bool has_parent = false;
    for (auto& [text, value] : item.members()) {
        const std::string_view key = text;
        if (key == "name") {
            read_member(key, reflect::type_of<std::optional<std::string>>(), &scene_.entities.back().name, value);
        } else if (key == "components") {
            const Value& instance = value[instance_key];
            if (instance.is_object() && instance["expanded"] != true && catalog().find(instance_key))
                instances_.push_back({current_, std::move(value)});
            else
                components(value);
        } else if (key == "parent" || key == "parent_index") {
            has_parent = has_parent || !value.is_null();
            if (scene_.is_prefab && !value.is_null())
                error(value, "a prefab has no " + quote(key) + "; put the entity in its parent's \"children\"");
        } else if (key != "children" || !scene_.is_prefab) {
            keep_entity_key(text, value);
        }
    }
    if (has_parent && !scene_.is_prefab) scene_.parents.push_back({current_, item["parent"], item["parent_index"]});
    flush_problems();
}

void Reader::branch(Value& item, std::size_t parent) {
    const std::size_t place = scene_.entities.size();
    entity(item);
    scene_.entities[place].parent = parent;
    Value* const children = item.find("children");
    if (!children || children->is_null()) return;
    if (children->is_list()) {
        for (Value& child : children->items()) branch(child, place);
    } else {
        expected("\"children\" to be a list", *children);
        flush_problems();
    }
}

void Reader::components(const Value& all) {
    if (all.is_null()) return;
    if (!all.is_object()) return expected("\"components\" to be an object", all);
    for (const reflect::Member& member : all.members()) {
        const ComponentEntry* entry = component_for(member, all);
        if (!entry) continue;
        if (scene_.is_prefab && !entry->type->lifecycle.copy)
            error(member.value, quote(member.key) + " cannot be copied, so a prefab cannot hold it");
        StagedComponent* component = scene_.find(current_, entry->id);
        if (component)
            forget_replaced({entry->key}, member.value);
        else
            component = &scene_.add(current_, entry->id, *entry->type);
        const std::size_t references = scene_.references.size();
        read_member(entry->key, *entry->type, component->value, member.value);
        find_assets(*entry->type, member.value, {}, member.key);
        find_partners(*component, member, all[instance_key].is_object());
        component->refers = component->refers || scene_.references.size() != references;
    }
    keep_unknown_keys();
}

// A prefab may leave a partner to its copies, and they to their overrides.
void Reader::find_partners(const StagedComponent& component, const reflect::Member& written, bool is_copy) {
    for (const reflect::Field& field : component.type->fields) {
        if (!field.is_partner || !written.value.is_object()) continue;
        const std::size_t reference = reference_of(*static_cast<const Entity*>(field.in(component.value)));
        if (reference != nobody && scene_.references[reference].written != "")
            scene_.references[reference].is_partner = true;
        else if (!scene_.is_prefab && !is_copy)
            problems.push_back({Severity::Error, join_path(written.key, field.name),
                                "expected the name of another entity, found none", written.value.origin()});
    }
}

void Reader::keep_entity_key(const std::string& key, Value& value) {
    if (warned_keys_.insert(key).second) {
        static constexpr std::string_view in_scene[] = {"name", "components", "parent", "parent_index"};
        static constexpr std::string_view in_prefab[] = {"name", "components", "children"};
        const std::string hint = catalog().find(key) ? " (a component goes inside \"components\")"
                                 : scene_.is_prefab  ? reflect::suggestion(key, in_prefab)
                                                     : reflect::suggestion(key, in_scene);
        problems.push_back(
            {Severity::Warning, {}, "unknown key " + quote(key) + hint + "; it is kept", value.origin() - 1});
    }
    scene_.kept[current_].in_entity.push_back({{}, key, std::move(value)});
}

void Reader::finish() {
    scene_.written = scene_.entities.size();
    std::vector<std::pair<std::size_t, const Prefab*>> unnamed;
    for (const Instance& instance : instances_)
        if (const Prefab* prefab = expand(instance); prefab && !scene_.entities[instance.place].name)
            unnamed.emplace_back(instance.place, prefab);
    link_scene(scene_);
    // Only now, so that a name in a prefab never changes what a name in this file refers to.
    for (const auto& [place, prefab] : unnamed) scene_.entities[place].name = prefab->content.entities[0].name;
    sort_by_place(scene_.diagnostics);
    scene_.document = nullptr;
}

void Reader::read_entity(void* entity, const Value& value) {
    *static_cast<Entity*>(entity) = stand_in(scene_.references.size());
    scene_.references.push_back({blamed_, prefix_.empty() ? path() : prefix_, value});
}

void Reader::flush_problems() {
    for (const reflect::Problem& problem : problems)
        scene_.report(problem.severity, problem.origin, blamed_, join_path(prefix_, problem.path), problem.message);
    problems.clear();
}

} // namespace orrery::scene
