// A shader graph on its way from JSON to GLSL: read, then put in order, then given types, then written.
#pragma once

#include "node_types.hpp"

#include <orrery/assets/material_graph.hpp>
#include <orrery/scene/json.hpp>

namespace orrery::graph {

inline constexpr std::size_t no_node = ~std::size_t{0};

/// What an input is given: nothing, a constant, or some channels of a node.
struct Input {
    /// Null if it is not given.
    const reflect::Value* written = nullptr;
    std::size_t node = no_node;
    /// As letters of `xyzw`. With none, all.
    std::string channels{};
    Uniform constant{};
    /// 0 until it is known, and for good after an error.
    int width = 0;
};

struct Node {
    /// Its key, or that of the node that it is written inside.
    std::string_view name;
    bool is_inner = false;
    const reflect::Value* written = nullptr;
    /// Null after an error that leaves it unknown.
    const NodeType* type = nullptr;
    std::vector<Input> inputs{};
    /// The place of its parameter or its texture, where -1 is the sprite's own; or its octaves.
    int number = -1;
    /// What a split picks.
    std::string channels{};
    /// Of the result, and of the inputs that share one. Like an input's, 0 is unknown.
    int width = 0;
    int input_width = 1;
};

struct Draft {
    const JsonDocument& document;
    Diagnostics& problems;
    MaterialGraph& result;
    std::vector<Node> nodes{};
    std::size_t output = no_node;
    /// Each node after its inputs. The first `result.node_count` are those that the output depends on.
    std::vector<std::size_t> order{};
    std::size_t errors = 0;

    void error(std::uint32_t origin, std::string message);
    void error(const Node& node, const reflect::Value& at, const std::string& message);
    /// Finding the nearest name looks at all of them, so only the first few errors get one.
    std::string hint(std::string_view name, std::span<const std::string_view> known) const;
};

void read_nodes(Draft& draft, const reflect::Value& root, const std::filesystem::path& folder);
void order_nodes(Draft& draft);
void find_widths(Draft& draft);
/// Only for a draft without errors. No text of the file gets into it.
std::string write_glsl(const Draft& draft);

/// "a number", "a vec2" and so on.
std::string width_name(int width);

} // namespace orrery::graph
