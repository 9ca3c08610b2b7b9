#include "nodes.hpp"

#include <format>

namespace orrery::gltf {
namespace {

constexpr std::size_t nobody = ~std::size_t{0};

std::vector<std::size_t> find_parents(std::span<const Value> nodes) {
    std::vector<std::size_t> parents(nodes.size(), nobody);
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (const Value& child : items(nodes[i]["children"])) {
            if (parents[whole(child)] != nobody)
                throw Fault{std::format("nodes[{}] is a child of both nodes[{}] and nodes[{}]", whole(child),
                                        parents[whole(child)], i),
                            child.origin()};
            parents[whole(child)] = i;
        }
    return parents;
}

// Each climb stops at the first node that any climb has passed, so together they are linear.
void refuse_cycles(std::span<const Value> nodes, std::span<const std::size_t> parents) {
    std::vector<std::size_t> climb(nodes.size(), nobody);
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        std::size_t at = start;
        for (; at != nobody && climb[at] == nobody; at = parents[at]) climb[at] = start;
        if (at != nobody && climb[at] == start)
            throw Fault{std::format("nodes[{}] is its own ancestor, in a cycle", at), nodes[at].origin()};
    }
}

} // namespace

NodeTree default_scene(const Value& root) {
    const std::span<const Value> nodes = items(root["nodes"]), scenes = items(root["scenes"]);
    const std::vector<std::size_t> parents = find_parents(nodes);
    refuse_cycles(nodes, parents);

    NodeTree tree;
    if (scenes.empty()) {
        for (std::size_t i = 0; i < nodes.size(); ++i)
            if (parents[i] == nobody) tree.roots.push_back(i);
    } else {
        for (const Value& node : items(scenes[whole(root["scene"])]["nodes"])) tree.roots.push_back(whole(node));
    }

    tree.all = tree.roots;
    std::vector<bool> seen(nodes.size());
    for (std::size_t next = 0, depth = 1; next < tree.all.size(); ++depth) {
        if (depth > max_node_depth)
            throw Fault{"the nodes are nested deeper than the limit of 1,024", nodes[tree.all[next]].origin()};
        for (const std::size_t end = tree.all.size(); next < end; ++next) {
            const std::size_t node = tree.all[next];
            if (seen[node]) throw Fault{std::format("nodes[{}] is in the scene twice", node), nodes[node].origin()};
            seen[node] = true;
            for (const Value& child : items(nodes[node]["children"])) tree.all.push_back(whole(child));
        }
    }
    return tree;
}

} // namespace orrery::gltf
