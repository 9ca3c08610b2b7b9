#include "commands.hpp"
#include "field_path.hpp"
#include "gateway.hpp"

#include <orrery/app/public_keys.hpp>
#include <orrery/ecs/dynamic_query.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/prefab.hpp>

#include <algorithm>
#include <format>

namespace orrery::scripting {
namespace {

using reflect::Object;
using reflect::quote;
using reflect::Value;

const ComponentEntry& component(const ScriptCall& call, std::string_view key) {
    const Catalog& catalog = call.app().catalog();
    if (const ComponentEntry* const entry = catalog.find(key)) return *entry;
    throw Error("unknown component " + quote(key) + reflect::suggestion(key, public_keys(catalog)));
}

const ComponentEntry& changeable(const ScriptCall& call, std::string_view key) {
    const ComponentEntry& entry = component(call, key);
    if (entry.type->derived) throw Error("the engine works out " + quote(key) + " by itself");
    return entry;
}

[[noreturn]] void throw_absent(const World& world, Entity entity, std::string_view key) {
    throw Error(std::format("{} has no component {}", world.describe(entity), quote(key)));
}

Object new_component(ScriptCall& call, const ComponentEntry& entry, ScriptValue values) {
    if (entry.key == "prefab_instance") throw Error("prefab_instance acts only in a file: call Entity.spawn_prefab");
    Object made(*entry.type);
    if (!values.is_nil()) decode(call, entry.key, *entry.type, made.data(), values);
    return made;
}

ScriptValue get(ScriptCall& call, Entity entity, std::string_view key, std::optional<std::string_view> path) {
    const ComponentEntry& entry = component(call, key);
    const void* const value = call.world().read_by_id(entity, entry.id);
    if (!value) throw_absent(call.world(), entity, key);
    return read_path(call, key, *entry.type, value, path.value_or(""));
}

void set(Gateway& gateway, ScriptCall& call, Entity entity, std::string_view key, ScriptValue field,
         ScriptValue value) {
    const bool whole = field.kind() == ScriptValue::Kind::Data && value.is_nil();
    if (!whole && field.kind() != ScriptValue::Kind::Text) detail::refuse_argument({"field"}, "text", field);
    const std::string_view path = whole ? "" : field.text();
    if (whole) value = field;

    World& world = call.world();
    const ComponentEntry& entry = changeable(call, key);
    const TypeInfo& info = world.component_info(entry.id);
    if (!info.owner.empty() && world.find_system(info.owner)) {
        const std::string_view request = world.resource<ScriptApi>().request_for(key);
        throw Error(std::format("only the system '{}' may write {}: {}{}", info.owner, quote(key),
                                request.empty() ? "send it a request" : "use ", request));
    }
    if (!world.read_by_id(entity, entry.id)) {
        if (!gateway.is_adding(entity, entry.id)) throw_absent(world, entity, key);
        return gateway.postpone();
    }
    if (!info.immutable) return write_path(call, key, *entry.type, world.write_by_id(entity, entry.id), path, value);
    if (!path.empty())
        throw Error(quote(key) + " is immutable: replace it whole, with Entity.set(entity, component, values)");
    world.set_by_id(entity, {entry.id, new_component(call, entry, value).data()});
}

Entity spawn(ScriptCall& call, const std::optional<Value>& components) {
    const Value given = components.value_or(Value::object());
    if (!given.is_object()) detail::refuse_argument({"components"}, "components by key", ScriptValue::view(given));
    World& world = call.world();
    Name name;
    Parent parent;
    std::vector<Object> made;
    std::vector<ComponentValue> values;
    for (const auto& [key, value] : given.members()) {
        if (key == "name" && value.is_string()) {
            name.text = value.string();
            values.push_back({world.component<Name>(), &name});
        } else if (key == "parent" && !value.is_object()) {
            call.read(key, reflect::type_of<Entity>(), &parent.entity, ScriptValue::view(value));
            if (parent.entity) values.push_back({world.component<Parent>(), &parent});
        } else {
            const ComponentEntry& entry = changeable(call, key);
            values.push_back(
                {entry.id, made.emplace_back(new_component(call, entry, ScriptValue::view(value))).data()});
        }
    }
    return world.spawn_by_id(values);
}

Entity spawn_from_file(World& world, std::string_view path, const std::optional<Value>& overrides) {
    const PrefabResult result = spawn_prefab(world, path, overrides.value_or(Value()));
    for (const Diagnostic& problem : result.diagnostics) {
        // Whoever goes on to place the copy would fail on the next line, and less clearly.
        if (problem.severity == Severity::Error || (!result && !has_errors(result.diagnostics)))
            throw Error(problem.line == 0 ? problem.message
                                          : std::format("{}:{}: {}", problem.file, problem.line, problem.message));
        problem.log();
    }
    if (!result) throw Error("there is no prefab " + quote(path));
    return result.entity;
}

std::vector<Entity> query(ScriptCall& call, ScriptValue keys, std::span<const ScriptValue> more) {
    std::vector<std::string> names(1);
    if (keys.kind() == ScriptValue::Kind::Text)
        names[0] = keys.text();
    else
        call.read("keys", reflect::type_of<decltype(names)>(), &names, keys);
    for (const ScriptValue& key : more) call.read("keys", reflect::type_of<std::string>(), &names.emplace_back(), key);
    if (names.empty()) return call.world().entities();

    std::vector<DynamicTerm> terms;
    for (const std::string& name : names)
        if (const ComponentId id = component(call, name).id; !std::ranges::contains(terms, id, &DynamicTerm::component))
            terms.push_back({id});
    std::vector<Entity> found = DynamicQuery(call.world(), terms).entities();
    std::ranges::sort(found);
    return found;
}

std::optional<Entity> if_any(Entity entity) {
    return entity ? std::optional(entity) : std::nullopt;
}

void add_field_commands(ScriptApi& api, Gateway& gateway) {
    const auto set_field = [&gateway](ScriptCall& call, Entity entity, std::string_view key, ScriptValue field,
                                      std::optional<ScriptValue> value) {
        set(gateway, call, entity, key, field, value.value_or(ScriptValue()));
    };
    api.command("Entity", "get", {"entity", "component", "field"},
                "A copy of a field, such as \"position\" or \"position.x\"; with no field, of the whole component.",
                get);
    api.command("Entity", "set", {"entity", "component", "field", "value"},
                "Writes a field, which is seen at once. In place of field and value, an object writes several.",
                set_field);
    api.command("Entity", "get_custom", {"entity", "component", "field"}, "The same as Entity.get.", get);
    api.command("Entity", "set_custom", {"entity", "component", "field", "value"}, "The same as Entity.set.",
                set_field);
    api.command("Entity", "has", {"entity", "component"}, "Whether the entity has the component.",
                [](ScriptCall& call, Entity entity, std::string_view key) {
                    return call.world().read_by_id(entity, component(call, key).id) != nullptr;
                });
    api.command("Entity", "add", {"entity", "component", "values"},
                "Adds a component at the sync point, unless the entity has it by then.",
                [&gateway](ScriptCall& call, Entity entity, std::string_view key, std::optional<ScriptValue> values) {
                    const ComponentEntry& entry = changeable(call, key);
                    gateway.add_later(entity, entry.id, new_component(call, entry, values.value_or(ScriptValue())));
                });
    api.command("Entity", "remove", {"entity", "component"}, "Removes a component at the sync point, if it is there.",
                [](ScriptCall& call, Entity entity, std::string_view key) {
                    call.world().remove_by_id(entity, changeable(call, key).id);
                });
}

} // namespace

void add_entity_commands(ScriptApi& api, Gateway& gateway) {
    add_field_commands(api, gateway);
    api.command("Entity", "spawn", {"components"},
                "Makes an entity at the sync point, from components as a scene has them, and a name and a parent.",
                spawn);
    api.command("Entity", "spawn_prefab", {"path", "overrides"},
                "Makes a copy of a prefab at the sync point. Overrides are values by path, such as \"health.max\".",
                spawn_from_file);
    api.command("Entity", "destroy", {"entity"}, "Despawns the entity and its children at the sync point.",
                [](World& world, Entity entity) { world.despawn(entity); });
    api.command("Entity", "exists", {"entity"}, "Whether the entity is there. Unlike other commands, it takes any.",
                [](World& world, AnyEntity any) { return world.alive(any.entity); });
    api.command("Entity", "find_by_name", {"name"}, "The first entity of that name, or nothing.",
                [](World& world, std::string_view name) {
                    const Entity found = world.find(name);
                    return if_any(found.in_pipeline() ? Entity() : found);
                });
    api.command("Entity", "get_name", {"entity"}, "The entity's name, which is empty if it has none.",
                [](World& world, Entity entity) { return world.name(entity); });
    api.command("Entity", "query", {"keys", "more"},
                "The entities that have all the components, in a fixed order. It takes a list of keys, or the keys.",
                query);
    api.command("Entity", "get_parent", {"entity"}, "The entity's parent, or nothing.",
                [](World& world, Entity entity) { return if_any(world.parent(entity)); });
    api.command("Entity", "get_children", {"entity"}, "The entity's children, in the order in which they came.",
                [](World& world, Entity entity) {
                    std::vector<Entity> children;
                    for (const Entity child : world.children(entity)) children.push_back(child);
                    return children;
                });
    api.command("Entity", "set_parent", {"entity", "parent"},
                "Makes the entity a child at the sync point, or with no parent a root.",
                [](World& world, Entity entity, std::optional<Entity> parent) {
                    for (Entity above = parent.value_or(Entity()); above; above = world.parent(above))
                        if (above == entity) throw Error(world.describe(entity) + " would be its own ancestor");
                    world.set_parent(entity, parent.value_or(Entity()));
                });
}

} // namespace orrery::scripting
