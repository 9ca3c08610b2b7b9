// Changes to a document's hierarchy. Each is one step of the history, and leaves every reference on its target.
// A prefab keeps its one root: it cannot be moved or removed, and what would be beside it goes under it.
#pragma once

#include "document/document.hpp"

namespace orrery::editor {

/// Those of the nodes that are there and have no ancestor among them, in the file's order.
std::vector<NodeId> topmost(const Document& document, std::span<const NodeId> nodes);
/// Each of the roots followed by its descendants, depth first.
std::vector<NodeId> with_descendants(const Document& document, std::span<const NodeId> roots);

/// A prefab's file nests its entities, and JSON may nest only so deep.
inline constexpr std::size_t max_prefab_levels = 100;
/// 1 for a node without children.
std::size_t levels_under(const Document& document, NodeId node);

/// Adds an entity as the parent's last child. A name that is taken gets a number.
NodeId add_node(Document& document, std::string_view name, Value components, NodeId parent = NodeId::None);
/// An empty name takes the name away.
void rename_node(Document& document, NodeId node, std::string_view name);
/// With their descendants. References to them become null, and a component that had its partner among them goes.
void remove_nodes(Document& document, std::span<const NodeId> nodes);
/// Puts them before that child of the parent, or else last. False, changing nothing, if one would be its own ancestor.
bool move_nodes(Document& document, std::span<const NodeId> nodes, NodeId parent, NodeId before = NodeId::None);
/// Puts a copy of each, with its descendants, after it. References among what is copied lead to the copies.
std::vector<NodeId> duplicate_nodes(Document& document, std::span<const NodeId> nodes);

/// The nodes and their descendants as a scene, or the first as a prefab. In a scene a reference to another entity is
/// left as its name, and in a prefab it is null.
std::string nodes_as_text(const Document& document, std::span<const NodeId> nodes, bool as_prefab = false);
/// Adds the entities of a scene's or a prefab's text, and gives the topmost. A name that the text lacks is looked for
/// in the document.
std::expected<std::vector<NodeId>, Diagnostic> paste_nodes(Document& document, std::string_view text, NodeId parent);

} // namespace orrery::editor
