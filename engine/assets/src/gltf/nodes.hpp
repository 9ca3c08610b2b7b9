#pragma once

#include "source.hpp"

namespace orrery::gltf {

/// assimp goes down the nodes by recursion.
inline constexpr std::size_t max_node_depth = 1024;

/// The nodes of the default scene, by their indices.
struct NodeTree {
    std::vector<std::size_t> roots;
    std::vector<std::size_t> all;
};

/// Throws unless they are a forest. A file with no scenes shows all of its nodes.
NodeTree default_scene(const Value& root);

} // namespace orrery::gltf
