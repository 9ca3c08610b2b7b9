#include "editing/shown_component.hpp"

#include "document/codec.hpp"
#include "document/references.hpp"
#include "document/values.hpp"
#include "editing/live_edits.hpp"
#include "editing/overrides.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>

namespace orrery::editor {

std::string key_in(const Node& node, std::string_view key, const Catalog& catalog) {
    if (const ComponentEntry* entry = catalog.find(key); entry && node.components().is_object())
        for (const reflect::Member& member : node.components().members())
            if (catalog.find(member.key) == entry) return member.key;
    return std::string(key);
}

bool comes_from_world(Context& context, Handle handle, std::string_view key) {
    const Node* const node = context.document().find(handle.node);
    return context.has_game() || !node || handle.part != 0 || (is_prefab_copy(*node) && key != "prefab_instance");
}

std::optional<ShownComponent> find_component(Context& context, Handle handle, std::string_view key) {
    const App& app = context.app();
    const ComponentEntry* const entry = app.catalog().find(key);
    const Node* const node = context.has_game() ? nullptr : context.document().find(handle.node);
    const Value* const own =
        node && handle.part == 0 ? node->components().find(key_in(*node, key, app.catalog())) : nullptr;
    ShownComponent shown{
        entry ? entry->key : std::string(key), entry, {}, own ? *own : Value(), own || context.has_game()};

    const bool from_world = entry && comes_from_world(context, handle, key);
    if (const void* const object =
            from_world ? app.world().read_by_id(context.entity_of(handle), entry->id) : nullptr) {
        shown.value = encode(*entry->type, object, [&](Entity target) {
            const Handle known = context.handle_of(target);
            return known.is_node() && !context.has_game() ? link_to(known.node) : live_reference(target);
        });
        Value overridden = node ? Overrides(context, handle, key).given(*node) : Value();
        if (overridden.is_null()) return shown;
        shown.removable = true;
        for (auto& [field, value] : overridden.members()) set_before(shown.written, field, std::move(value), {});
        return shown;
    }
    if (!own) return {};
    shown.value = entry ? effective(*entry->type, *own, app.catalog()) : *own;
    return shown;
}

std::vector<ShownComponent> components_of(Context& context, Handle handle) {
    const App& app = context.app();
    const Node* const node = handle.is_node() ? context.document().find(handle.node) : nullptr;
    std::vector<std::string> keys;
    if (comes_from_world(context, handle, {}))
        for (const ComponentId id : app.world().components_of(context.entity_of(handle)))
            if (const ComponentEntry* entry = app.catalog().find(id);
                entry && entry->visibility == Visibility::Public && (context.has_game() || !entry->type->derived))
                keys.push_back(entry->key);
    // While the game runs too, the file's order keeps the Inspector from jumping.
    if (node && node->components().is_object()) {
        auto next = context.has_game() ? keys.begin() : keys.end();
        for (const reflect::Member& member : node->components().members()) {
            const ComponentEntry* const entry = app.catalog().find(member.key);
            const auto found = std::ranges::find(keys, entry ? entry->key : member.key);
            if (found == keys.end() && !context.has_game())
                keys.push_back(member.key);
            else if (context.has_game() && found != keys.end() && found >= next)
                std::rotate(next, found, found + 1), ++next;
        }
    }
    std::vector<ShownComponent> all;
    for (const std::string& key : keys)
        if (auto shown = find_component(context, handle, key)) all.push_back(*std::move(shown));
    return all;
}

bool has_component(Context& context, Handle handle, std::string_view key) {
    const App& app = context.app();
    const ComponentEntry* const entry = app.catalog().find(key);
    if (entry && comes_from_world(context, handle, key) && app.world().read_by_id(context.entity_of(handle), entry->id))
        return true;
    const Node* const node = handle.is_node() && !context.has_game() ? context.document().find(handle.node) : nullptr;
    return node && node->components().find(key_in(*node, key, app.catalog()));
}

} // namespace orrery::editor
