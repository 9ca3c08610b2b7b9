#include "editing/live_edits.hpp"

#include "document/codec.hpp"
#include "document/references.hpp"
#include "play/play_session.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/prefab.hpp>

namespace orrery::editor {
namespace {

std::expected<reflect::Object, std::string> read_over(const App& app, Entity entity, std::string_view key,
                                                      const Value& value) {
    const ComponentEntry* const entry = app.catalog().find(key);
    if (!entry || entry->type->derived || !entry->type->lifecycle.copy)
        return std::unexpected(reflect::quote(key) + " cannot be changed while the game runs");
    const void* const present = app.world().read_by_id(entity, entry->id);
    reflect::Object object = present ? reflect::Object(*entry->type, present) : reflect::Object(*entry->type);
    const std::vector<std::string> errors = errors_in(decode(object, value, app.catalog(), live_target));
    if (!errors.empty()) return std::unexpected(errors.front());
    return object;
}

void write_over(App& app, Entity entity, std::string_view key, const Value& value) {
    if (!app.world().alive(entity)) return;
    auto object = read_over(app, entity, key, value);
    if (!object) throw Error(object.error());
    put_component(app.world(), entity, app.catalog().find(key)->id, *object);
}

} // namespace

Value live_reference(Entity entity) {
    Value reference = link_to(NodeId::None);
    reference.append("id", entity.bits());
    return reference;
}

Entity live_target(const Value& reference) {
    return Entity::from_bits(reference["id"].to_unsigned().value_or(0));
}

Outcome set_live(Context& context, Entity entity, std::string_view key, Value value) {
    if (!entity) return std::unexpected("the game has no such entity now");
    if (const auto tried = read_over(context.app(), entity, key, value); !tried) return std::unexpected(tried.error());
    context.play().edit(
        [entity, key = std::string(key), value = std::move(value)](App& app) { write_over(app, entity, key, value); });
    return {};
}

void remove_live(Context& context, Entity entity, std::string_view key) {
    change_live(context, entity, [key = std::string(key)](World& world, Entity owner) {
        if (const ComponentId id = world.find_component(key); id != ComponentId::None) world.remove_by_id(owner, id);
    });
}

void spawn_live(Context& context, std::string name, Value components, Entity parent) {
    context.play().edit([name = std::move(name), components = std::move(components), parent](App& app) {
        World& world = app.world();
        const Value& prefab = components["prefab_instance"]["prefab_id"];
        const Entity copy = prefab.is_string() ? spawn_prefab(world, prefab.string()).entity : Entity();
        const Entity entity = copy ? copy : world.spawn_by_id({});
        world.set(entity, Name{name});
        if (world.alive(parent)) world.set_parent(entity, parent);
        for (const auto& [key, value] : components.members())
            if (key != "prefab_instance") write_over(app, entity, key, value);
    });
}

void change_live(Context& context, Entity entity, std::function<void(World&, Entity)> change) {
    context.play().edit([entity, change = std::move(change)](App& app) {
        if (app.world().alive(entity)) change(app.world(), entity);
    });
}

} // namespace orrery::editor
