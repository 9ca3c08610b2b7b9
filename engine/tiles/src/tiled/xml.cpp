// Gives Tiled's XML the shape of its JSON. What any of it means is decided elsewhere, once for both.
#include "document.hpp"

#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/text_file.hpp>

#include <pugixml.hpp>

namespace orrery::tiles {
namespace {

using pugi::xml_node;
using reflect::Value;

class Converter {
public:
    Converter(const Document& document, xml_node root)
        : document_(document), start_(root.name() - root.offset_debug()) {}

    Value convert(xml_node node) const {
        const std::string_view name = node.name();
        Value out = attributes(node);
        if (name == "property" || name == "item") return property(node, std::move(out));
        if (name == "text") out.set("text", lines(node));
        if (name == "layer") out.set("type", "tilelayer");
        if (name == "objectgroup" || name == "imagelayer" || name == "group") out.set("type", name);

        Value::List layers, tilesets, tiles, objects;
        Value::Members parts;
        for (const xml_node child : node.children()) {
            const std::string_view key = child.name();
            const bool is_layer = key == "layer" || key == "objectgroup" || key == "imagelayer" || key == "group";
            if (is_layer && name != "tile")
                layers.push_back(convert(child));
            else if (key == "tileset" && name == "map")
                tilesets.push_back(convert(child));
            else if (key == "tile")
                tiles.push_back(convert(child));
            else if (key == "object" && name != "template")
                objects.push_back(convert(child));
            else if (child.type() == pugi::node_element)
                add_part(child, parts);
        }
        if (!layers.empty() || name == "map") parts.push_back({"layers", std::move(layers)});
        if (!tilesets.empty()) parts.push_back({"tilesets", std::move(tilesets)});
        if (!tiles.empty()) parts.push_back({"tiles", std::move(tiles)});
        if (!objects.empty()) parts.push_back({"objects", std::move(objects)});
        out.members().append_range(parts | std::views::as_rvalue);
        return out;
    }

    std::uint32_t origin(xml_node element) const { return origin(element.name()) - 1; }

    [[noreturn]] void fail(std::uint32_t at, std::string message) const {
        throw Refusal{document_.locate(at, std::move(message))};
    }

private:
    std::uint32_t origin(const char* at) const { return static_cast<std::uint32_t>(at - start_); }

    static Value placed(Value value, std::uint32_t at) {
        value.set_origin(at);
        return value;
    }

    std::string_view checked(const char* text) const {
        for (std::string_view rest = text; !rest.empty();) {
            const std::size_t length = rest.front() > 0 ? 1 : reflect::utf8_length(rest);
            if (length == 0)
                fail(origin(&rest.front()),
                     "the text is not valid UTF-8; save the file as UTF-8, or declare its encoding");
            rest.remove_prefix(length);
        }
        return text;
    }

    // pugixml takes a no-break space for a letter, and what has an unknown name would be passed over in silence.
    void check_name(const char* name) const {
        if (const std::string impostor = reflect::first_impostor(name); !impostor.empty())
            fail(origin(name), "the name " + reflect::quote(name) + " has " + impostor);
    }

    Value value_of(pugi::xml_attribute attribute) const {
        return attribute ? placed(checked(attribute.value()), origin(attribute.value())) : Value();
    }

    Value attributes(xml_node node) const {
        Value out = placed(Value::object(), origin(node));
        check_name(node.name());
        for (const pugi::xml_attribute attribute : node.attributes()) {
            check_name(attribute.name());
            out.append(attribute.name(), value_of(attribute));
        }
        return out;
    }

    Value content(xml_node node) const {
        std::string all;
        std::uint32_t at = origin(node);
        for (const xml_node child : node.children()) {
            if (child.type() != pugi::node_pcdata && child.type() != pugi::node_cdata) continue;
            if (all.empty()) at = origin(child.value());
            all += checked(child.value());
        }
        return placed(std::move(all), at);
    }

    // The parser leaves line ends alone, so that a place in a list of cells is a place in the file.
    Value lines(xml_node node) const {
        const Value raw = content(node);
        std::string text;
        char before = 0;
        for (const char c : raw.string()) {
            if (c != '\n' || before != '\r') text += c == '\r' ? '\n' : c;
            before = c;
        }
        return placed(std::move(text), raw.origin());
    }

    Value list_of(xml_node node, const char* name) const {
        Value::List items;
        for (const xml_node child : node.children(name)) items.push_back(convert(child));
        return placed(std::move(items), origin(node));
    }

    Value property(xml_node node, Value out) const {
        const std::string_view type = node.attribute("type").value();
        if (type == "class")
            out.set("properties", node.child("properties") ? list_of(node.child("properties"), "property") : Value());
        else if (type == "list")
            out.set("value", list_of(node, "item"));
        else if (!node.attribute("value"))
            out.set("value", lines(node));
        return out;
    }

    Value cells(xml_node node) const {
        if (!node.child("tile")) return content(node);
        Value::List items;
        for (const xml_node tile : node.children("tile"))
            items.push_back(tile.attribute("gid") ? value_of(tile.attribute("gid")) : placed(0, origin(tile)));
        return placed(std::move(items), origin(node));
    }

    Value points(xml_node node) const {
        const Value given = value_of(node.attribute("points"));
        if (given.is_null()) fail(origin(node), "\"points\" is missing here");
        const std::string_view text = given.string();
        Value::List items;
        for (std::size_t first = 0; (first = text.find_first_not_of(white_space, first)) != std::string_view::npos;) {
            const std::string_view pair = text.substr(first, text.find_first_of(white_space, first) - first);
            const auto at = static_cast<std::uint32_t>(given.origin() + first);
            const std::size_t comma = pair.find(',');
            if (comma == std::string_view::npos)
                fail(at, "expected a point such as 4,-8, found " + reflect::quote(pair));
            items.push_back(placed(
                Value::Members{{"x", placed(pair.substr(0, comma), at)}, {"y", placed(pair.substr(comma + 1), at)}},
                at));
            first += pair.size();
        }
        return placed(std::move(items), given.origin());
    }

    void add_cells(xml_node data, Value::Members& out) const {
        out.push_back({"encoding", value_of(data.attribute("encoding"))});
        out.push_back({"compression", value_of(data.attribute("compression"))});
        Value::List chunks;
        for (const xml_node chunk : data.children("chunk"))
            chunks.emplace_back(attributes(chunk)).set("data", cells(chunk));
        if (chunks.empty())
            out.push_back({"data", cells(data)});
        else
            out.push_back({"chunks", std::move(chunks)});
    }

    void add_part(xml_node node, Value::Members& out) const {
        const std::string key = node.name();
        if (key == "properties") {
            out.push_back({key, list_of(node, "property")});
        } else if (key == "animation") {
            out.push_back({key, list_of(node, "frame")});
        } else if (key == "data") {
            add_cells(node, out);
        } else if (key == "image") {
            out.push_back({key, value_of(node.attribute("source"))});
            out.push_back({"imagewidth", value_of(node.attribute("width"))});
            out.push_back({"imageheight", value_of(node.attribute("height"))});
            out.push_back({"transparentcolor", value_of(node.attribute("trans"))});
            if (node.child("data"))
                fail(origin(node), "an image inside the file is not read; save it as a file of its own");
        } else if (key == "ellipse" || key == "capsule" || key == "point") {
            out.push_back({key, true});
        } else if (key == "polygon" || key == "polyline") {
            out.push_back({key, points(node)});
        } else if (key != "wangsets") {
            out.push_back({key, convert(node)});
        }
    }

    const Document& document_;
    const char* start_;
};

/// Finds an element that is nested too deep, without recursion.
struct DepthCheck : pugi::xml_tree_walker {
    xml_node too_deep;

    bool for_each(xml_node& node) override {
        if (depth() >= max_json_depth && node.type() == pugi::node_element) too_deep = node;
        return !too_deep;
    }
};

} // namespace

std::string_view declared_encoding(std::string_view bytes) {
    if (!bytes.starts_with("<?xml")) return {};
    std::string_view rest = bytes.substr(0, bytes.substr(0, 256).find('>') + 1);
    const std::size_t quote = rest.find_first_of("\"'", rest.find("encoding"));
    if (quote == std::string_view::npos) return {};
    rest.remove_prefix(quote + 1);
    return rest.substr(0, rest.find_first_of("\"'"));
}

void parse_xml(std::string text, Document& document) {
    pugi::xml_document xml;
    constexpr unsigned options = (pugi::parse_default | pugi::parse_ws_pcdata_single) & ~pugi::parse_eol;
    const pugi::xml_parse_result result = xml.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
    const std::size_t last = text.find_last_not_of(std::string_view(" \t\r\n\0", 5));
    const bool ends_in_tag = text[last] == '>';
    const std::string impostor = result ? "" : impostor_on_line(text, result.offset);
    document.locate = [name = document.file.string(), kept = std::move(text)](std::uint32_t origin,
                                                                              std::string message) {
        return error_in(kept, origin, name, std::move(message));
    };
    const xml_node root = xml.document_element();
    // First, and in whatever part was parsed, as endless nesting also exhausts the file or the memory.
    if (DepthCheck check; !xml.traverse(check)) {
        const Converter partial(document, root);
        partial.fail(partial.origin(check.too_deep), "the XML is nested deeper than the limit of 256");
    }
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
        const bool cut_off = !ends_in_tag || std::cmp_greater_equal(result.offset, last);
        throw Refusal{document.locate(static_cast<std::uint32_t>(result.offset),
                                      std::string(cut_off ? "the XML is cut off: " : "the XML is damaged: ") +
                                          result.description() + impostor)};
    }

    const Converter converter(document, root);
    for (xml_node next = root.next_sibling(); next; next = next.next_sibling())
        if (next.type() == pugi::node_element)
            converter.fail(converter.origin(next), "expected the end of the file, found another element");
    document.root = converter.convert(root);
    document.root.set("type", root.name());
}

} // namespace orrery::tiles
