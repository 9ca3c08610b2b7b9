// Making an entity a copy of a prefab: the prefab first, over it the entity's own components, and last the overrides.
#include "reader.hpp"
#include "report.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>

namespace orrery::scene {
namespace {

using reflect::UnknownKey;
using reflect::UnknownKeys;

constexpr std::size_t max_prefab_bytes = std::size_t{64} << 20;

void lay_over(reflect::Value& under, reflect::Value over) {
    if (under.is_object() && over.is_object()) {
        for (auto& [key, value] : over.members()) {
            if (reflect::Value* present = under.find(key))
                lay_over(*present, std::move(value));
            else
                under.append(key, std::move(value));
        }
    } else if (!over.is_null()) {
        under = std::move(over);
    }
}

void lay_over(UnknownKeys& under, UnknownKeys over) {
    const std::ptrdiff_t had = std::ssize(under);
    for (UnknownKey& key : over) {
        const auto same = std::find_if(under.begin(), under.begin() + had, [&](const UnknownKey& old) {
            return old.key == key.key && old.path == key.path;
        });
        if (same != under.begin() + had)
            lay_over(same->value, std::move(key.value));
        else
            under.push_back(std::move(key));
    }
}

} // namespace

void Reader::uses_prefab(const Value& prefab_id) {
    if (prefab_id.is_string() && !prefab_id.string().empty()) find_prefab(prefab_id, path());
}

const Prefab* Reader::find_prefab(const Value& prefab_id, std::string field) {
    if (missing_prefabs_.contains(prefab_id.string())) return nullptr;
    PrefabLibrary::Found found = prefabs_.find(prefab_id.string());
    if (!found.prefab) {
        missing_prefabs_.insert(prefab_id.string());
        problems.push_back({found.severity, std::move(field), std::move(found.problem), prefab_id.origin()});
        return nullptr;
    }
    met_failed_prefab_ = met_failed_prefab_ || found.prefab->failed;
    return found.prefab->failed ? nullptr : found.prefab;
}

const Prefab* Reader::expand(const Instance& instance) {
    current_ = blamed_ = instance.place;
    const Value& written = instance.components[instance_key];
    const Value& prefab_id = written["prefab_id"];
    const Prefab* prefab = nullptr;
    if (prefab_id.is_null())
        warning(written, "prefab_instance has no prefab_id");
    else if (prefab_id.is_string() && !too_large_)
        prefab = find_prefab(prefab_id, "prefab_instance.prefab_id");
    if (prefab && !fits(*prefab, prefab_id)) prefab = nullptr;

    const Copy copy = prefab ? copy_in(*prefab, instance.place) : Copy();
    components(instance.components);
    flush_problems();
    if (!prefab) return nullptr;
    static_cast<PrefabInstance*>(scene_.find(instance.place, catalog().find(instance_key)->id)->value)->expanded = true;
    if (written["overrides"].is_object()) apply_overrides(copy, written["overrides"]);
    return prefab;
}

bool Reader::fits(const Prefab& prefab, const Value& at) {
    const std::size_t most = scene_.is_prefab ? max_prefab_entities : max_prefab_entities_in_scene;
    const std::size_t count = scene_.entities.size() - (scene_.is_prefab ? 0 : scene_.written);
    const std::string whole = scene_.is_prefab ? "this prefab expands" : "this scene's prefabs expand";
    if (count + prefab.content.entities.size() - 1 > most) {
        error(at, whole + " to more than the limit of " + std::to_string(most) + " entities");
    } else if (bytes_added_ + prefab.bytes > (scene_.is_prefab ? max_prefab_bytes : max_file_size)) {
        error(at, whole + " to more than the limit of " + (scene_.is_prefab ? "64 MiB" : "1 GiB") + " of text");
    } else {
        bytes_added_ += prefab.bytes;
        return true;
    }
    too_large_ = true;
    return false;
}

Reader::Copy Reader::copy_in(const Prefab& prefab, std::size_t root) {
    const StagedScene& source = prefab.content;
    const Copy copy{root, scene_.entities.size(), scene_.entities.size() + source.entities.size() - 1};
    const auto place_of = [&](std::size_t i) { return i == nobody ? nobody : i == 0 ? root : copy.begin + i - 1; };
    const ComponentId instance_id = catalog().find(instance_key)->id;

    for (std::size_t i = 0; i < source.entities.size(); ++i) {
        const StagedEntity& from = source.entities[i];
        if (i != 0) scene_.entities.push_back({.name = from.name, .parent = place_of(from.parent)});
        for (const StagedComponent& original :
             std::span(source.components).subspan(from.begin, from.end - from.begin)) {
            // A prefab that is itself a copy of another gives its root no second origin.
            if (i == 0 && original.id == instance_id) continue;
            StagedComponent& added = scene_.add(place_of(i), original.id, *original.type, original.value);
            added.refers = original.refers;
            for (Entity* field : stand_ins(added)) {
                const std::size_t target = place_of(source.references[reference_of(*field)].target);
                *field = stand_in(scene_.references.size());
                scene_.references.push_back({.owner = place_of(i), .target = target});
            }
        }
    }
    for (const auto& [i, kept] : source.kept) {
        KeptKeys& into = scene_.kept[place_of(i)];
        lay_over(into.in_entity, std::exchange(into.in_entity, kept.in_entity));
        into.in_components = kept.in_components;
        if (i == 0)
            std::erase_if(into.in_components,
                          [](const UnknownKey& key) { return !key.path.empty() && key.path[0] == instance_key; });
    }
    return copy;
}

void Reader::read_copy(const Prefab& prefab, std::string_view prefab_id, const Value& overrides) {
    scene_.is_prefab = true;
    scene_.entities.reserve(prefab.content.entities.size());
    scene_.components.reserve(prefab.content.components.size() + 1);
    scene_.entities.push_back({.name = prefab.content.entities[0].name});
    current_ = blamed_ = 0;

    const ComponentEntry& entry = *catalog().find(instance_key);
    auto& instance = *static_cast<PrefabInstance*>(scene_.add(0, entry.id, *entry.type).value);
    instance.prefab_id = prefab_id;
    instance.expanded = true;
    const Copy copy = copy_in(prefab, 0);
    if (overrides.is_null()) return;
    if (!overrides.is_object()) {
        expected("overrides to be an object of values by dotted path", overrides);
        return flush_problems();
    }
    instance.overrides = overrides;
    apply_overrides(copy, overrides);
    scene_.written = scene_.entities.size();
    link_scene(scene_);
}

void Reader::keep_unknown_keys() {
    if (!unknown.empty()) lay_over(scene_.kept[current_].in_components, std::exchange(unknown, {}));
}

void Reader::forget_replaced(const Value::List& path, const Value& value) {
    const auto kept = scene_.kept.find(current_);
    if (kept == scene_.kept.end()) return;
    std::erase_if(kept->second.in_components, [&](const UnknownKey& key) {
        if (key.path.size() < path.size() || !std::equal(path.begin(), path.end(), key.path.begin())) return false;
        const Value* at = &value;
        for (const Value& step : std::span(key.path).subspan(path.size())) {
            if (!step.is_string()) return at->is_list();
            at = &(*at)[step.string()];
        }
        return false;
    });
}

} // namespace orrery::scene
