// A file refers to an entity by its name or its place, and edits change both. So while a document is open each
// reference is a link: an object, under a key that no file can have, that holds the NodeId.
#pragma once

#include "document/contents.hpp"

#include <functional>
#include <unordered_map>

namespace orrery {
class Catalog;
}

namespace orrery::editor {

Value link_to(NodeId node);
/// None if the value is no link.
NodeId linked_node(const Value& value);
/// Whether there is a link in it, at any depth.
bool has_links(const Value& value);
void for_each_link(Value& value, const std::function<void(Value& link)>& visit);

/// Visits what an entity's `components` gives for fields of the type Entity, those in a prefab's overrides included.
void for_each_reference(Value& components, const Catalog& catalog, const std::function<void(Value&)>& visit);
/// Removes the components that mean nothing without a partner, and have none for which `exists` holds.
void drop_widowed(Value& components, const Catalog& catalog, const std::function<bool(NodeId)>& exists);

/// Translates between links and what files write. It is good until the contents change.
class Directory {
public:
    explicit Directory(const Contents& contents);

    /// The entity of a name that only one has, or of `{"index": N}`; otherwise None.
    NodeId find(const Value& written) const;
    NodeId at(const Value& index) const;
    /// A link, unless the reference leads nowhere. It remembers the form in which that was written.
    void link(Value& written) const;
    /// The reverse. A link to an entity that is gone becomes null.
    void unlink(Value& link) const;

    std::size_t place_of(NodeId node) const { return places_[static_cast<std::size_t>(node)]; }
    bool has_unique_name(NodeId node) const;

private:
    const Contents& contents_;
    std::vector<std::size_t> places_;
    /// None for a name that several have.
    std::unordered_map<std::string_view, NodeId> named_;
};

/// Turns every reference that leads somewhere into a link.
void link_references(Contents& contents, const Catalog& catalog);

} // namespace orrery::editor
