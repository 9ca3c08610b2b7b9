#include "editing/overrides.hpp"

#include "document/preview.hpp"
#include "document/values.hpp"

namespace orrery::editor {
namespace {

const Value& overrides_of(const Node& node) {
    return node.components()["prefab_instance"]["overrides"];
}

Value& overrides_in(Node& node) {
    return object_under(object_under(object_under(node.json, "components"), "prefab_instance"), "overrides");
}

bool is_clear_step(std::string_view name, const Catalog& catalog) {
    return name.find_first_not_of("0123456789") != name.npos && !name.contains('.') && !catalog.find(name) &&
           name != "name" && name != "children" && name != "components";
}

} // namespace

Overrides::Overrides(const Context& context, Handle handle, std::string_view component) {
    const Instance& preview = context.preview().instance();
    const World& world = preview.app().world();
    const Entity entity = preview.entity_of(handle);
    std::string by_name, by_place;
    for (Entity part = entity; preview.handle_of(part).part != 0; part = world.parent(part)) {
        std::size_t place = 0, count = 0, alike = 0;
        for (const Entity sibling : world.children(world.parent(part))) {
            if (preview.handle_of(sibling).part == 0) continue;
            if (sibling == part) place = count;
            ++count;
            alike += world.name(sibling) == world.name(part);
        }
        const std::string placed = std::format("children.{}.", place);
        const bool by_own_name = alike == 1 && is_clear_step(world.name(part), preview.app().catalog());
        by_name.insert(0, by_own_name ? std::string(world.name(part)) + '.' : placed);
        by_place.insert(0, placed);
    }
    for (const std::string& way : {by_name, by_place})
        for (const char* word : {"", "components."}) spellings_.push_back(way + word + std::string(component));
    for (const Entity child : world.children(entity))
        if (world.name(child) == component) spellings_[0] = spellings_[1];
}

std::optional<std::string_view> Overrides::rest_of(std::string_view path) const {
    for (const std::string& spelling : spellings_) {
        if (path == spelling) return "";
        if (path.starts_with(spelling) && path[spelling.size()] == '.') return path.substr(spelling.size() + 1);
    }
    return {};
}

Value Overrides::given(const Node& node) const {
    Value fields;
    if (!overrides_of(node).is_object()) return fields;
    for (const auto& [path, value] : overrides_of(node).members()) {
        const auto rest = rest_of(path);
        if (!rest) continue;
        if (fields.is_null()) fields = Value::object();
        if (!rest->empty())
            fields.set(rest->substr(0, rest->find('.')), value);
        else if (value.is_object())
            for (const auto& [field, inner] : value.members()) fields.set(field, inner);
    }
    return fields;
}

bool Overrides::erase(Node& node, std::string_view field) const {
    if (!overrides_of(node).is_object()) return false;
    bool erased = false;
    Value::Members& all = overrides_in(node).members();
    for (auto& [path, value] : all)
        if (rest_of(path) == "") erased = erase_key(value, field) || erased;
    const auto is_of_field = [&](const reflect::Member& one) {
        const auto rest = rest_of(one.key);
        return rest && (field.empty() || rest->substr(0, rest->find('.')) == field);
    };
    return std::erase_if(all, is_of_field) != 0 || erased;
}

void Overrides::set(Node& node, std::string_view field, Value value) const {
    const std::string path = field.empty() ? spellings_[0] : spellings_[0] + '.' + std::string(field);
    // One that is alone in giving the field keeps its place in the file.
    if (Node rest = node; !erase_key(overrides_in(rest), path) || erase(rest, field)) erase(node, field);
    overrides_in(node).set(path, std::move(value));
}

} // namespace orrery::editor
