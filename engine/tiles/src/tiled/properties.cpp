#include "reader.hpp"

namespace orrery::tiles {
namespace {

using reflect::Value;

std::size_t weight_of(const Value& value) {
    std::size_t bytes = sizeof(Value) + (value.is_string() ? value.string().size() : 0);
    if (value.is_list())
        for (const Value& item : value.items()) bytes += weight_of(item);
    if (value.is_object())
        for (const auto& [key, member] : value.members()) bytes += sizeof(std::string) + key.size() + weight_of(member);
    return bytes;
}

} // namespace

std::size_t weight_of(const MapProperties& properties) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : properties) bytes += 2 * sizeof(std::string) + name.size() + weight_of(value);
    return bytes;
}

Value Reader::read_property(Node property, bool in_class) {
    const std::string_view type = property["type"].text();
    const Node value = property["value"];
    if (type == "class") {
        MapProperties members;
        read_properties(property["properties"], members, true);
        // JSON gives a class's members without their types. So in neither syntax is a path among them rebased.
        if (value && !value.value().is_object()) value.expected("an object");
        if (value)
            for (const auto& [key, member] : value.value().members()) members[key] = member;
        Value object = Value::object();
        for (auto& [key, member] : members) object.append(key, std::move(member));
        return object;
    }
    if (type == "list") {
        Value::List items;
        for (const Node item : value.items()) items.push_back(read_property(item, in_class));
        return items;
    }
    if (type == "int") return value.integer(INT64_MIN, INT64_MAX);
    if (type == "object") return value.integer(0, UINT32_MAX);
    if (type == "float") return value ? value.wide_real() : 0.0;
    if (type == "bool") return value.flag();
    if (type == "color") value.color();
    if (type == "file" && !in_class && !value.text().empty()) return from_map(value).generic_string();
    return value ? value.value() : Value("");
}

void Reader::read_properties(Node properties, MapProperties& into, bool in_class) {
    if (properties.value().is_object()) { // as JSON had them before Tiled 1.2
        for (const auto& [name, value] : properties.value().members()) into[name] = value;
        return;
    }
    for (const Node property : properties.items()) {
        Value value = read_property(property, in_class);
        value.set_origin(property.value().origin());
        into[std::string(property.need("name").text())] = std::move(value);
    }
}

} // namespace orrery::tiles
