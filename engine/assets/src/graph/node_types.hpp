// The kinds of node in a shader graph. In the code, every value is a vec4: a single number fills all four lanes, and
// the spare lanes of a wider value hold something finite, which the driver drops.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace orrery::graph {

/// No value is larger, so that no product of two, nor a sum of four of those, can overflow.
inline constexpr float largest_value = 1e18F;

/// As a width: whatever the node's other such inputs have. A single number goes with any.
inline constexpr int shared_width = 0;
/// As a width: the node has a rule of its own.
inline constexpr int own_width = -1;

struct InputType {
    std::string_view key;
    int width = shared_width;
    /// The code that stands in for it. With none, it must be given.
    std::string_view fallback{};
};

struct NodeType {
    enum class Role : std::uint8_t { Plain, Parameter, Texture, Noise, Split, Combine, Output };

    std::string_view name;
    int width = shared_width;
    /// `$0` to `$4` are the inputs, `$m` is 1 in the lanes of the shared width, and `$n` is the node's `number`.
    std::string_view code;
    std::vector<InputType> inputs{};
    Role role = Role::Plain;
    /// Its keys that are not inputs.
    std::vector<std::string_view> settings{};
    /// Whether an input may name it without there being such a node.
    bool is_ambient = false;
};

std::span<const NodeType> node_types();
/// In any case of letters. Null if there is none.
const NodeType* find_node_type(std::string_view name);

/// The functions that the nodes' code calls.
std::string_view prelude();

} // namespace orrery::graph
