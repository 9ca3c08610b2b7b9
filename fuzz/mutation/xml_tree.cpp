#include "mutation/xml_tree.hpp"

#include <orrery/reflect/parse_number.hpp>
#include <orrery/scene/json.hpp>

#include <pugixml.hpp>

namespace orrery::fuzz {
namespace {

using reflect::Value;

Value attribute_value(std::string_view text) {
    if (const auto whole = reflect::parse_number<std::int64_t>(text)) return *whole;
    if (const auto real = reflect::parse_number<double>(text)) return *real;
    return text;
}

Value element_value(pugi::xml_node node, int depth) {
    Value::Members members;
    for (const pugi::xml_attribute each : node.attributes())
        members.push_back({each.name(), attribute_value(each.value())});
    for (const pugi::xml_node child : node.children()) {
        if (child.type() != pugi::node_element)
            members.push_back({std::string(xml_text_key), child.value()});
        else if (depth < 2 * max_json_depth)
            members.push_back({child.name(), element_value(child, depth + 1)});
    }
    return members;
}

void add_to_element(pugi::xml_node element, const std::string& key, const Value& value) {
    if (value.is_object()) {
        const pugi::xml_node child = element.append_child(key.c_str());
        for (const auto& [name, inner] : value.members()) add_to_element(child, name, inner);
    } else if (value.is_list()) {
        // So that a list within a list is an element within an element.
        for (const Value& item : value.items())
            add_to_element(item.is_list() ? element.append_child(key.c_str()) : element, key, item);
    } else if (const std::string text = value.is_string() ? value.string() : to_json(value); key == xml_text_key) {
        element.append_child(pugi::node_pcdata).set_value(text.c_str());
    } else {
        element.append_attribute(key.c_str()).set_value(text.c_str());
    }
}

} // namespace

Value from_xml(std::string_view text) {
    pugi::xml_document document;
    return document.load_buffer(text.data(), text.size()) ? element_value(document, 0) : Value();
}

std::string to_xml(const Value& document) {
    struct Writer : pugi::xml_writer {
        std::string text;
        void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
    } writer;
    pugi::xml_document xml;
    if (document.is_object())
        for (const auto& [name, value] : document.members()) add_to_element(xml, name, value);
    xml.save(writer, "");
    return std::move(writer.text);
}

} // namespace orrery::fuzz
