#include "document/edits.hpp"

#include "document/references.hpp"
#include "document/scene_json.hpp"
#include "document/source_file.hpp"
#include "document/values.hpp"

#include <orrery/scene/json.hpp>

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

namespace orrery::editor {
namespace {

/// A set of a document's nodes that costs a bit each.
class NodeSet {
public:
    NodeSet(const Document& document, std::span<const NodeId> nodes) : bits_(document.contents().nodes.size()) {
        for (const NodeId id : nodes)
            if (document.find(id)) bits_[static_cast<std::size_t>(id)] = true;
    }
    bool operator()(NodeId id) const {
        return static_cast<std::size_t>(id) < bits_.size() && bits_[static_cast<std::size_t>(id)];
    }

private:
    std::vector<bool> bits_;
};

/// Hands out names that no entity has: Crate, Crate 2, Crate 3.
class FreshNames {
public:
    explicit FreshNames(const Contents& contents) {
        taken_.reserve(contents.order.size());
        for (const NodeId id : contents.order) taken_.insert(contents.find(id)->name());
    }

    std::string_view like(std::string_view wanted) {
        std::string name(wanted);
        const std::size_t last = wanted.find_last_not_of("0123456789");
        const std::string stem(last != wanted.npos && wanted[last] == ' ' ? wanted.substr(0, last) : wanted);
        while (taken_.contains(name))
            name = stem + ' ' + std::to_string(++last_number_.try_emplace(stem, 1).first->second);
        return *taken_.insert(given_.emplace_back(std::move(name))).first;
    }

private:
    std::unordered_set<std::string_view> taken_;
    std::deque<std::string> given_;
    std::unordered_map<std::string, std::size_t> last_number_;
};

NodeId allowed_parent(const Document& document, NodeId parent) {
    if (document.find(parent)) return parent;
    return document.contents().is_prefab ? document.contents().order.front() : NodeId::None;
}

std::vector<NodeId> movable(const Document& document, std::span<const NodeId> nodes) {
    std::vector<NodeId> others(nodes.begin(), nodes.end());
    if (document.contents().is_prefab) std::erase(others, document.contents().order.front());
    return topmost(document, others);
}

/// The place in `order` just after the last of the parent and its descendants.
std::size_t end_of_branch(const Document& document, const std::vector<NodeId>& order, NodeId parent) {
    if (parent == NodeId::None) return order.size();
    const NodeSet in_branch(document, with_descendants(document, {&parent, 1}));
    return static_cast<std::size_t>(order.rend() - std::find_if(order.rbegin(), order.rend(), std::cref(in_branch)));
}

void insert_at(Document& document, std::vector<NodeId> order, std::size_t place, std::span<const NodeId> nodes) {
    order.insert_range(order.begin() + static_cast<std::ptrdiff_t>(place), nodes);
    document.set_order(std::move(order));
}

void set_parent(Node& node, NodeId parent) {
    node.parent = parent;
    if (parent != NodeId::None) return;
    erase_key(node.json, "parent");
    erase_key(node.json, "parent_index");
}

using Copies = std::unordered_map<NodeId, NodeId>;

/// Adds copies of the nodes, yet to be placed. `finish` sees to the parents and links that lead out of them.
Copies copy_nodes(Document& document, const Contents& from, std::span<const NodeId> nodes,
                  const std::function<void(Node& copy, bool is_top)>& finish) {
    Copies copies;
    std::size_t next = document.contents().nodes.size();
    for (const NodeId id : nodes) copies.emplace(id, static_cast<NodeId>(next++));
    FreshNames names(document.contents());
    for (const NodeId id : nodes) {
        Node copy = *from.find(id);
        forget_origins(copy.json);
        erase_key(copy.json, "parent_index");
        if (!copy.name().empty()) copy.json.set("name", names.like(copy.name()));
        for_each_link(copy.json, [&](Value& link) {
            if (const auto found = copies.find(linked_node(link)); found != copies.end()) link = link_to(found->second);
        });
        const auto parent = copies.find(copy.parent);
        if (parent != copies.end()) copy.parent = parent->second;
        finish(copy, parent == copies.end());
        document.add(std::move(copy));
    }
    return copies;
}

/// Leaves only what means the same in a scene and in a prefab.
void strip_nesting(Value& json, bool from_prefab) {
    erase_key(json, "parent");
    erase_key(json, "parent_index");
    if (!from_prefab) return;
    erase_key(json, "children");
    erase_key(json, "version");
}

} // namespace

std::vector<NodeId> with_descendants(const Document& document, std::span<const NodeId> roots) {
    std::vector<NodeId> all, waiting(roots.rbegin(), roots.rend());
    while (!waiting.empty()) {
        all.push_back(waiting.back());
        waiting.pop_back();
        const std::span<const NodeId> children = document.children(all.back());
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return all;
}

std::vector<NodeId> topmost(const Document& document, std::span<const NodeId> nodes) {
    const NodeSet given(document, nodes);
    std::vector<NodeId> found, waiting{NodeId::None};
    while (!waiting.empty()) {
        const NodeId parent = waiting.back();
        waiting.pop_back();
        for (const NodeId child : document.children(parent)) (given(child) ? found : waiting).push_back(child);
    }
    const NodeSet is_top(document, found);
    found.clear();
    std::ranges::copy_if(document.contents().order, std::back_inserter(found), std::cref(is_top));
    return found;
}

std::size_t levels_under(const Document& document, NodeId node) {
    std::size_t levels = 0;
    for (std::vector<NodeId> level{node}; !level.empty(); ++levels)
        for (const NodeId parent : std::exchange(level, {})) level.append_range(document.children(parent));
    return levels;
}

NodeId add_node(Document& document, std::string_view name, Value components, NodeId parent) {
    const OneStep step(document, "Create Entity");
    Node node{.parent = allowed_parent(document, parent)};
    if (!name.empty()) node.json.set("name", FreshNames(document.contents()).like(name));
    node.json.set("components", std::move(components));
    const std::size_t place = end_of_branch(document, document.contents().order, node.parent);
    const NodeId id = document.add(std::move(node));
    insert_at(document, document.contents().order, place, {&id, 1});
    return id;
}

void rename_node(Document& document, NodeId id, std::string_view name) {
    if (!document.find(id)) return;
    const OneStep step(document, "Rename");
    Node node = *document.find(id);
    const bool has_keys = node.json.is_object() && !node.json.members().empty();
    if (name.empty())
        erase_key(node.json, "name");
    else
        set_before(node.json, "name", name, has_keys ? node.json.members().front().key : std::string());
    document.replace(id, std::move(node));
}

void remove_nodes(Document& document, std::span<const NodeId> nodes) {
    const std::vector<NodeId> doomed = with_descendants(document, movable(document, nodes));
    if (doomed.empty()) return;
    const OneStep step(document, "Delete");
    const NodeSet is_doomed(document, doomed);
    std::vector<NodeId> order = document.contents().order;
    std::erase_if(order, std::cref(is_doomed));
    for (const NodeId id : order) {
        if (!has_links(document.find(id)->components())) continue;
        Node node = *document.find(id);
        Value& components = *node.json.find("components");
        if (document.catalog())
            drop_widowed(components, *document.catalog(), [&](NodeId partner) { return !is_doomed(partner); });
        for_each_link(components, [&](Value& link) {
            if (is_doomed(linked_node(link))) link = {};
        });
        if (components != document.find(id)->components()) document.replace(id, std::move(node));
    }
    for (const NodeId id : doomed) document.erase(id);
    document.set_order(std::move(order));
}

bool move_nodes(Document& document, std::span<const NodeId> nodes, NodeId parent, NodeId before) {
    parent = allowed_parent(document, parent);
    const std::vector<NodeId> roots = movable(document, nodes), moved = with_descendants(document, roots);
    const NodeSet is_moved(document, moved);
    if (is_moved(parent)) return false;

    const std::span<const NodeId> siblings = document.children(parent);
    const auto next = std::find_if_not(std::ranges::find(siblings, before), siblings.end(), std::cref(is_moved));
    std::vector<NodeId> order = document.contents().order;
    std::erase_if(order, std::cref(is_moved));
    const std::size_t place = next == siblings.end()
                                  ? end_of_branch(document, order, parent)
                                  : static_cast<std::size_t>(std::ranges::find(order, *next) - order.begin());
    const OneStep step(document, "Move");
    for (const NodeId id : roots) {
        Node node = *document.find(id);
        set_parent(node, parent);
        document.replace(id, std::move(node));
    }
    insert_at(document, std::move(order), place, moved);
    return true;
}

std::vector<NodeId> duplicate_nodes(Document& document, std::span<const NodeId> nodes) {
    std::vector<NodeId> roots = movable(document, nodes);
    const Contents before = document.contents();
    const Directory directory(before);
    // Each branch's copy goes after the last of that branch in the file.
    std::unordered_map<NodeId, std::vector<NodeId>> branch_after;
    std::vector<NodeId> originals;
    for (const NodeId& root : roots) {
        std::vector<NodeId> branch = with_descendants(document, {&root, 1});
        originals.append_range(branch);
        const NodeId last = std::ranges::max(branch, {}, [&](NodeId id) { return directory.place_of(id); });
        branch_after.emplace(last, std::move(branch));
    }
    const OneStep step(document, "Duplicate");
    const Copies copies = copy_nodes(document, before, originals, [](Node&, bool) {});
    std::vector<NodeId> order;
    for (const NodeId id : before.order) {
        order.push_back(id);
        if (const auto found = branch_after.find(id); found != branch_after.end())
            for (const NodeId original : found->second) order.push_back(copies.at(original));
    }
    document.set_order(std::move(order));
    for (NodeId& root : roots) root = copies.at(root);
    return roots;
}

std::string nodes_as_text(const Document& document, std::span<const NodeId> nodes, bool as_prefab) {
    const Contents& all = document.contents();
    std::vector<NodeId> roots = topmost(document, nodes);
    if (roots.empty()) return {};
    if (as_prefab) roots = {NodeId(roots.front())};
    Contents part{
        .nodes = {all.nodes.size(), nullptr}, .order = with_descendants(document, roots), .is_prefab = as_prefab};
    const NodeSet is_inside(document, part.order);
    const Directory directory(all);
    const auto is_named = [&](NodeId id) { return !as_prefab && all.find(id) && directory.has_unique_name(id); };
    for (const NodeId id : part.order) {
        Node node = *all.find(id);
        strip_nesting(node.json, all.is_prefab);
        if (!is_inside(node.parent)) node.parent = NodeId::None;
        if (Value* const components = node.json.find("components"); components && document.catalog())
            drop_widowed(*components, *document.catalog(), [&](NodeId one) { return is_inside(one) || is_named(one); });
        for_each_link(node.json, [&](Value& link) {
            if (const NodeId target = linked_node(link); !is_inside(target) && is_named(target))
                link = all.find(target)->name();
        });
        part.nodes[static_cast<std::size_t>(id)] = std::make_shared<const Node>(std::move(node));
    }
    return to_json(file_json(part), 4) + '\n';
}

std::expected<std::vector<NodeId>, Diagnostic> paste_nodes(Document& document, std::string_view text, NodeId parent) {
    constexpr const char* source = "the clipboard";
    auto json = read_json(std::string(text), source);
    if (!json) return std::unexpected(json.error());
    const bool is_prefab = json->find("components") || json->find("children");
    auto pasted = contents_of(*std::move(json), is_prefab);
    if (!pasted || pasted->order.empty())
        return std::unexpected(Diagnostic{.file = source, .message = pasted ? "it has no entities" : pasted.error()});
    const Catalog* const catalog = document.catalog();
    if (catalog) link_references(*pasted, *catalog);

    parent = allowed_parent(document, parent);
    const Contents before = document.contents();
    const Directory directory(before);
    const std::size_t place = end_of_branch(document, before.order, parent);
    const OneStep step(document, "Paste");
    const Copies copies = copy_nodes(document, *pasted, pasted->order, [&](Node& copy, bool is_top) {
        strip_nesting(copy.json, is_prefab);
        if (is_top) copy.parent = parent;
        Value* const components = copy.json.find("components");
        if (!catalog || !components) return;
        for_each_reference(*components, *catalog, [&](Value& written) {
            if (written.is_string()) written = link_to(directory.find(written));
        });
        drop_widowed(*components, *catalog, [](NodeId partner) { return partner != NodeId::None; });
    });
    std::vector<NodeId> added, roots;
    for (const NodeId id : pasted->order) {
        added.push_back(copies.at(id));
        if (pasted->find(id)->parent == NodeId::None) roots.push_back(added.back());
    }
    insert_at(document, before.order, place, added);
    if (before.is_prefab) document.set_order(with_descendants(document, {&before.order.front(), 1}));
    return roots;
}

} // namespace orrery::editor
