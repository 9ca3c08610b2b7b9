#include "play/component_view.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/history.hpp>

#include <algorithm>
#include <format>

namespace orrery::editor {
namespace {

constexpr std::size_t longest_brief_text = 72;

class NamingEncoder final : public reflect::Encoder {
public:
    explicit NamingEncoder(const World& world) : world_(world) {}

private:
    reflect::Value write_entity(const void* field) override {
        const Entity entity = *static_cast<const Entity*>(field);
        return entity ? reflect::Value(entity_label(world_, entity)) : reflect::Value();
    }

    const World& world_;
};

void append_brief(std::string& text, const reflect::Value& value) {
    using Kind = reflect::Value::Kind;
    const auto go_on = [&text](bool first) {
        if (!first) text += ", ";
        return text.size() <= longest_brief_text;
    };
    switch (value.kind()) {
    case Kind::Null: text += "none"; break;
    case Kind::Bool: text += value.boolean() ? "true" : "false"; break;
    case Kind::String: text += reflect::printable(value.string().substr(0, 2 * longest_brief_text)); break;
    case Kind::Number:
        if (!value.is_integer())
            text += std::format("{:.6g}", value.number());
        else
            text += value.to_signed() ? std::to_string(*value.to_signed()) : std::to_string(*value.to_unsigned());
        break;
    case Kind::List:
        text += '(';
        for (const reflect::Value& item : value.items()) {
            if (!go_on(&item == value.items().data())) break;
            append_brief(text, item);
        }
        text += ')';
        break;
    case Kind::Object:
        text += '{';
        for (const reflect::Member& member : value.members()) {
            if (!go_on(&member == value.members().data())) break;
            text += reflect::printable(member.key) + ": ";
            append_brief(text, member.value);
        }
        text += '}';
        break;
    }
}

} // namespace

ComponentView ComponentView::of(const App& app, ComponentId id) {
    const detail::Component& component = app.world().database().component(id);
    const ComponentEntry* const entry = app.catalog().find(id);
    ComponentView view{std::string(component_key(component.name)), id, entry ? entry->type : nullptr};
    if (component.name == type_name<Name>()) view.type = &reflect::type_of<Name>();
    if (component.name == type_name<Parent>()) view.type = &reflect::type_of<Parent>();
    if (view.type && (component.info.size == 0 || !view.type->lifecycle.copy)) view.type = nullptr;
    return view;
}

std::optional<ComponentView> ComponentView::find(const App& app, std::string_view key) {
    if (const ComponentEntry* const entry = app.catalog().find(key)) return of(app, entry->id);
    if (key == "name") key = type_name<Name>();
    if (key == "parent") key = type_name<Parent>();
    const ComponentId id = app.world().find_component(key);
    return id == ComponentId::None ? std::nullopt : std::optional(of(app, id));
}

std::vector<ComponentView> ComponentView::all(const App& app) {
    std::vector<ComponentView> views;
    for (const std::string_view key : {"name", "parent"})
        if (const auto view = find(app, key); view && !app.catalog().find(view->id)) views.push_back(*view);
    for (const ComponentEntry& entry : app.catalog().components()) views.push_back(of(app, entry.id));
    return views;
}

const void* ComponentView::in(const World& world, Entity entity) const {
    const detail::Database& database = world.database();
    const auto [column, row] = database.cell(entity, &database.component(id));
    return column && type ? static_cast<const void*>(column->at(row)) : column;
}

reflect::Value ComponentView::shown(const World& world, const void* value) const {
    return type ? NamingEncoder(world).write(*type, value) : reflect::Value(true);
}

std::string entity_label(const World& world, Entity entity) {
    const std::string_view name = world.name(entity);
    return name.empty() ? std::format("entity {}", entity.bits()) : reflect::printable(name);
}

std::string brief_text(const reflect::Value& value) {
    std::string text;
    append_brief(text, value);
    if (text.size() <= longest_brief_text) return text;
    std::size_t end = longest_brief_text;
    while ((text[end] & 0xC0) == 0x80) --end;
    return text.substr(0, end) + "…";
}

} // namespace orrery::editor
