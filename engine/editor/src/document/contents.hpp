// What a scene or a prefab file says, in the form that is edited.
#pragma once

#include <orrery/reflect/value.hpp>

#include <memory>

namespace orrery::editor {

using reflect::Value;

/// Names an entity of a document for as long as that is open, through renames, moves, undo and redo.
enum class NodeId : std::uint32_t { None };

/// One entity. It is never changed once it is shared, so the history and a copy of a document cost a pointer each.
struct Node {
    /// As the file has it, less a prefab's `children`, and with links for its references: see references.hpp.
    Value json = Value::object();
    NodeId parent = NodeId::None;

    /// Empty if it has none.
    std::string_view name() const { return json["name"].is_string() ? json["name"].string() : std::string_view(); }
    const Value& components() const { return json["components"]; }
};

/// Whether the node is a copy of a prefab that is read when it loads.
inline bool is_prefab_copy(const Node& node) {
    const Value& instance = node.components()["prefab_instance"];
    return instance.is_object() && instance["expanded"] != true;
}

/// All that a document holds. A copy shares its nodes.
struct Contents {
    /// By id. Null for one that is deleted.
    std::vector<std::shared_ptr<const Node>> nodes{nullptr};
    /// The living ones in the file's order, which is also that of siblings.
    std::vector<NodeId> order;
    /// A scene's own keys, with `entities` left empty.
    Value header = Value::object();
    /// The project file; null without one.
    Value project;
    /// If so, the first node is the root, and each node comes right before its descendants.
    bool is_prefab = false;

    const Node* find(NodeId id) const {
        return static_cast<std::size_t>(id) < nodes.size() ? nodes[static_cast<std::size_t>(id)].get() : nullptr;
    }
};

} // namespace orrery::editor
