#include "content.hpp"

#include <orrery/reflect.hpp>
#include <orrery/scene/component_bag.hpp>
#include <orrery/scene/scene_decoder.hpp>

namespace orrery {

using reflect::quote;
using reflect::Value;

ComponentBag& ComponentBag::put(std::string_view key, reflect::Object value) {
    scene::forget_component(kept_, key);
    if (const auto present = std::ranges::find(items_, key, &Item::key); present != items_.end())
        present->value = std::move(value);
    else
        items_.push_back({std::string(key), std::move(value)});
    return *this;
}

// Types are compared by name, because each shared library has a description of its own.
const void* ComponentBag::find(std::string_view key, const reflect::Type& type) const {
    const auto found = std::ranges::find(items_, key, &Item::key);
    return found != items_.end() && found->value.type().name == type.name ? found->value.data() : nullptr;
}

std::vector<reflect::Part> ComponentBag::parts() const {
    std::vector<reflect::Part> all;
    all.reserve(items_.size());
    for (const Item& item : items_) all.push_back({item.key, &item.value.type(), const_cast<void*>(item.value.data())});
    return all;
}

void ComponentBag::load(const Value& value, reflect::Decoder& decoder) {
    SceneDecoder* const scene = SceneDecoder::of(decoder);
    if (!scene) return decoder.error(value, "components cannot be given here");
    if (!value.is_object()) return decoder.expected("an object of components by key", value);

    items_.clear();
    const std::size_t first_unknown = decoder.unknown.size();
    for (const reflect::Member& member : value.members()) {
        const ComponentEntry* entry = scene->component_for(member, value);
        if (!entry) continue;
        if (member.key == scene::instance_key) {
            decoder.error(member.value, "prefab_instance acts only as a file is loaded, so it cannot be added later");
        } else if (!entry->type->lifecycle.copy) {
            decoder.error(member.value, quote(member.key) + " cannot be copied, so it cannot be held here");
        } else {
            items_.push_back({entry->key, reflect::Object(*entry->type)});
            decoder.read_member(entry->key, *entry->type, items_.back().value.data(), member.value);
        }
    }
    kept_ = decoder.take_unknown(first_unknown);
    reflect::anchor(kept_, parts());
}

void ComponentBag::describe(reflect::Describe<ComponentBag>& type) {
    type.doc("components by key");
    type.field(&ComponentBag::kept_, "kept").keeps_unknown_keys();
    type.parts([](const ComponentBag& bag) { return bag.parts(); },
               [](ComponentBag& bag, std::string_view key, const reflect::Type& held) {
                   return bag.items_.emplace_back(Item{std::string(key), reflect::Object(held)}).value.data();
               });
    type.load([](ComponentBag& bag, const Value& value, reflect::Decoder& decoder) { bag.load(value, decoder); });
    type.dump([](const ComponentBag& bag, reflect::Encoder& encoder) {
        Value out = Value::object();
        for (const auto& [key, value] : bag.items_)
            out.append(key, encoder.write_member(key, value.type(), value.data()));
        encoder.put_back(bag.kept_, bag.parts(), out);
        return out;
    });
}

void set_components(World& world, Entity entity, ComponentBag bag) {
    scene::Content& content = scene::Content::of(world);
    for (const auto& [key, value] : bag.items_) {
        const ComponentEntry* entry = content.catalog().find(key);
        if (!entry || entry->type->name != value.type().name)
            throw Error("cannot give " + world.describe(entity) + " a " + value.type().name + " as " + quote(key) +
                        ": it is not registered under that key");
    }
    const KeptKeys* had = world.try_get<const KeptKeys>(entity);
    KeptKeys kept = had ? *had : KeptKeys();
    const bool keeps = had || !bag.kept_.empty();
    for (const auto& item : bag.items_) scene::forget_component(kept.in_components, item.key);
    for (const reflect::UnknownKey& key : bag.kept_)
        if (key.path.empty()) scene::forget_component(kept.in_components, key.key);
    kept.in_components.append_range(bag.kept_);
    reflect::sort_by_path(kept.in_components);
    reflect::anchor(kept.in_components, bag.parts());

    for (auto& [key, value] : bag.items_) {
        const ComponentId id = content.catalog().find(key)->id;
        world.remove_by_id(entity, id);
        world.set_by_id(entity, {id, value.data()});
    }
    if (!keeps) return;
    content.watch(kept);
    world.set(entity, std::move(kept));
}

void remove_component(World& world, Entity entity, std::string_view key) {
    if (const ComponentEntry* entry = scene::Content::of(world).catalog().find(key))
        world.remove_by_id(entity, entry->id);
    if (KeptKeys* kept = world.try_get<KeptKeys>(entity)) scene::forget_component(kept->in_components, key);
}

} // namespace orrery
