#include "document/references.hpp"

#include <orrery/app/catalog.hpp>
#include <orrery/scene/component_bag.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::editor {
namespace {

using reflect::Kind;

// Not UTF-8, so no file has them.
constexpr std::string_view link_key = "\xFFnode", by_place_key = "\xFFplace";

const reflect::Type& unwrapped(const reflect::Type& type) {
    const reflect::Type* inner = &type;
    while (inner->transparent || inner->kind == Kind::Optional)
        inner = inner->transparent ? inner->fields[0].type : &inner->element();
    return *inner;
}

/// The type of what is under a key or an index; null if that is not known.
const reflect::Type* type_under(const reflect::Type& outer, std::string_view step, const Catalog& catalog) {
    const reflect::Type& type = unwrapped(outer);
    if (type.kind == Kind::List || type.kind == Kind::Array || type.kind == Kind::Map) return &type.element();
    if (const reflect::Field* field = type.find(step)) return field->type;
    const ComponentEntry* const held = &type == &reflect::type_of<ComponentBag>() ? catalog.find(step) : nullptr;
    return held ? held->type : nullptr;
}

void visit_references(const reflect::Type& type, Value& value, const Catalog& catalog,
                      const std::function<void(Value&)>& visit) {
    if (unwrapped(type).kind == Kind::Entity) return visit(value);
    if (value.is_object()) {
        for (auto& [key, member] : value.members())
            if (const reflect::Type* inner = type_under(type, key, catalog))
                visit_references(*inner, member, catalog, visit);
    } else if (const reflect::Type* inner = value.is_list() ? type_under(type, {}, catalog) : nullptr) {
        for (Value& item : value.items()) visit_references(*inner, item, catalog, visit);
    }
}

/// The children's names that lead a path are not known here, so each step is tried as its component.
const reflect::Type* overridden_type(std::string_view path, const Catalog& catalog) {
    while (!path.empty()) {
        const reflect::Type* type = &reflect::type_of<ComponentBag>();
        for (const auto step : std::views::split(path, '.'))
            if (type) type = type_under(*type, std::string_view(step), catalog);
        if (type) return type;
        path.remove_prefix(std::min(path.find('.'), path.size() - 1) + 1);
    }
    return nullptr;
}

} // namespace

Value link_to(NodeId node) {
    return Value::Members{{std::string(link_key), static_cast<std::uint32_t>(node)}};
}

NodeId linked_node(const Value& value) {
    return static_cast<NodeId>(value[link_key].to_unsigned().value_or(0));
}

bool has_links(const Value& value) {
    if (value.is_list()) return std::ranges::any_of(value.items(), has_links);
    return value.is_object() && std::ranges::any_of(value.members(), [](const reflect::Member& member) {
               return member.key == link_key || has_links(member.value);
           });
}

void for_each_link(Value& value, const std::function<void(Value&)>& visit) {
    if (value.find(link_key))
        visit(value);
    else if (value.is_object())
        for (reflect::Member& member : value.members()) for_each_link(member.value, visit);
    else if (value.is_list())
        for (Value& item : value.items()) for_each_link(item, visit);
}

void for_each_reference(Value& components, const Catalog& catalog, const std::function<void(Value&)>& visit) {
    if (!components.is_object()) return;
    visit_references(reflect::type_of<ComponentBag>(), components, catalog, visit);
    Value* const instance = components.find("prefab_instance");
    Value* const overrides = instance ? instance->find("overrides") : nullptr;
    if (!overrides || !overrides->is_object()) return;
    for (auto& [path, value] : overrides->members())
        if (const reflect::Type* type = overridden_type(path, catalog)) visit_references(*type, value, catalog, visit);
}

void drop_widowed(Value& components, const Catalog& catalog, const std::function<bool(NodeId)>& exists) {
    if (!components.is_object()) return;
    std::erase_if(components.members(), [&](const reflect::Member& component) {
        const ComponentEntry* const entry = catalog.find(component.key);
        return entry && std::ranges::any_of(entry->type->fields, [&](const reflect::Field& field) {
                   const Value& partner = component.value[field.name];
                   return field.is_partner && partner.find(link_key) && !exists(linked_node(partner));
               });
    });
}

Directory::Directory(const Contents& contents) : contents_(contents), places_(contents.nodes.size()) {
    named_.reserve(contents.order.size());
    for (std::size_t place = 0; place < contents.order.size(); ++place) {
        const NodeId id = contents.order[place];
        places_[static_cast<std::size_t>(id)] = place;
        const std::string_view name = contents.find(id)->name();
        if (name.empty()) continue;
        if (const auto [entry, is_new] = named_.try_emplace(name, id); !is_new) entry->second = NodeId::None;
    }
}

NodeId Directory::find(const Value& written) const {
    if (written.is_object() && written.members().size() == 1) return at(written["index"]);
    const auto found = written.is_string() ? named_.find(written.string()) : named_.end();
    return found == named_.end() ? NodeId::None : found->second;
}

NodeId Directory::at(const Value& index) const {
    const auto place = index.to_unsigned();
    return place && *place < contents_.order.size() ? contents_.order[*place] : NodeId::None;
}

bool Directory::has_unique_name(NodeId node) const {
    const auto found = named_.find(contents_.find(node)->name());
    return found != named_.end() && found->second == node;
}

void Directory::link(Value& written) const {
    const NodeId target = find(written);
    if (target == NodeId::None) return;
    Value made = link_to(target);
    if (written.is_object()) made.append(by_place_key, true);
    made.set_origin(written.origin());
    written = std::move(made);
}

void Directory::unlink(Value& link) const {
    const NodeId target = linked_node(link);
    const std::uint32_t origin = link.origin();
    if (!contents_.find(target))
        link = {};
    else if (has_unique_name(target) && !link.find(by_place_key))
        link = contents_.find(target)->name();
    else
        link = Value::Members{{"index", place_of(target)}};
    link.set_origin(origin);
}

void link_references(Contents& contents, const Catalog& catalog) {
    // The directory has views of names in the nodes that are replaced.
    const Contents before = contents;
    std::optional<Directory> directory;
    for (const NodeId id : before.order) {
        const Node& node = *before.find(id);
        bool refers = false;
        // This visit writes nothing, and spares most nodes a copy.
        for_each_reference(const_cast<Value&>(node.components()), catalog,
                           [&](const Value& written) { refers = refers || !written.is_null(); });
        if (!refers) continue;
        if (!directory) directory.emplace(before);
        Node linked = node;
        for_each_reference(*linked.json.find("components"), catalog, [&](Value& written) { directory->link(written); });
        contents.nodes[static_cast<std::size_t>(id)] = std::make_shared<const Node>(std::move(linked));
    }
}

} // namespace orrery::editor
