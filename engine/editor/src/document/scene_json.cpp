#include "document/scene_json.hpp"

#include "document/references.hpp"
#include "document/values.hpp"

#include <orrery/scene/load.hpp>

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

std::shared_ptr<Node> append_node(Contents& contents, Value json, NodeId parent) {
    auto node = std::make_shared<Node>(std::move(json), parent);
    contents.order.push_back(static_cast<NodeId>(contents.nodes.size()));
    contents.nodes.push_back(node);
    return node;
}

void append_branch(Contents& contents, Value json, NodeId parent) {
    Value::List children;
    if (Value* const list = json.find("children"); list && list->is_list()) children.swap(list->items());
    append_node(contents, std::move(json), parent);
    const NodeId id = contents.order.back();
    for (Value& child : children) append_branch(contents, std::move(child), id);
}

NodeId written_parent(const Value& json, const Contents& contents, const Directory& directory) {
    const Value &name = json["parent"], &index = json["parent_index"];
    if (index.is_null()) return name.is_string() ? directory.find(name) : NodeId::None;
    const NodeId parent = directory.at(index);
    const bool agree = name.is_null() || name == "" || (contents.find(parent) && name == contents.find(parent)->name());
    return agree ? parent : NodeId::None;
}

/// `nodes` is by id.
void break_cycles(const std::vector<std::shared_ptr<Node>>& nodes) {
    std::vector<std::size_t> climber(nodes.size());
    for (std::size_t start = 1; start < nodes.size(); ++start) {
        std::size_t at = start;
        for (; at != 0 && climber[at] == 0; at = static_cast<std::size_t>(nodes[at]->parent)) climber[at] = start;
        if (at != 0 && climber[at] == start) nodes[at]->parent = NodeId::None;
    }
}

/// Keeps the way in which the file named the parent, as long as that is still clear.
void write_parent(Value& json, NodeId parent, const Contents& contents, const Directory& directory) {
    const std::string_view name = contents.find(parent)->name();
    const bool by_place = !json["parent_index"].is_null() || !directory.has_unique_name(parent);
    if (!by_place || (json["parent"].is_string() && json["parent"] != ""))
        set_before(json, "parent", name, "components");
    if (by_place) set_before(json, "parent_index", directory.place_of(parent), "components");
}

Value unlinked(const Node& node, const Directory& directory) {
    Value json = node.json;
    for_each_link(json, [&](Value& link) { directory.unlink(link); });
    return json;
}

} // namespace

std::expected<Contents, std::string> contents_of(Value file, bool is_prefab) {
    Contents contents{.is_prefab = is_prefab};
    if (is_prefab) {
        if (!file.is_object() || file.find("entities"))
            return std::unexpected(R"(expected a prefab: one entity, with "components" and "children")");
        append_branch(contents, std::move(file), NodeId::None);
        return contents;
    }
    if (!file.is_object()) return std::unexpected(R"(expected a scene: an object with "entities")");
    Value* const entities = file.find("entities");
    if (entities && !entities->is_null() && !entities->is_list())
        return std::unexpected("entities: expected a list, found " + reflect::summary(*entities));

    std::vector<std::shared_ptr<Node>> nodes{nullptr};
    if (entities && entities->is_list())
        for (Value& json : std::exchange(entities->items(), {}))
            nodes.push_back(append_node(contents, std::move(json), NodeId::None));
    const Directory directory(contents);
    for (std::size_t i = 1; i < nodes.size(); ++i)
        nodes[i]->parent = written_parent(nodes[i]->json, contents, directory);
    break_cycles(nodes);
    contents.header = std::move(file);
    return contents;
}

Value scene_json(const Contents& contents) {
    const Directory directory(contents);
    Value::List entities;
    entities.reserve(contents.order.size());
    for (const NodeId id : contents.order) {
        const Node& node = *contents.find(id);
        Value& json = entities.emplace_back(unlinked(node, directory));
        if (contents.is_prefab) {
            erase_key(json, "children");
            erase_key(json, "version");
        }
        if (node.parent != NodeId::None) write_parent(json, node.parent, contents, directory);
    }
    Value file = contents.header;
    if (contents.is_prefab) file.set("version", newest_scene_version);
    if (!entities.empty()) file.set("entities", std::move(entities));
    return file;
}

Value file_json(const Contents& contents) {
    if (!contents.is_prefab) return scene_json(contents);
    const Directory directory(contents);
    // Backwards, so that each entity has all of its children by the time that it joins its parent's.
    std::vector<Value::List> children(contents.nodes.size());
    for (auto id = contents.order.rbegin(); id != contents.order.rend(); ++id) {
        const Node& node = *contents.find(*id);
        Value json = unlinked(node, directory);
        if (Value::List& own = children[static_cast<std::size_t>(*id)]; !own.empty()) {
            std::ranges::reverse(own);
            set_before(json, "children", std::move(own), {});
        }
        children[static_cast<std::size_t>(node.parent)].push_back(std::move(json));
    }
    return children[0].empty() ? Value::object() : std::move(children[0][0]);
}

} // namespace orrery::editor
