// The type of a value is its width: how many numbers it has. A node with an input that is in error stays of unknown
// width and says nothing, so that one mistake gives one error.
#include "draft.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <format>

namespace orrery::graph {
namespace {

using reflect::quote;
using Role = NodeType::Role;

int pick(Draft& draft, const Node& node, const reflect::Value& at, int width, std::string_view channels) {
    if (width == 0 || channels.empty()) return width;
    for (const char channel : channels)
        if (const std::size_t lane = std::string_view("xyzw").find(channel); std::cmp_greater_equal(lane, width)) {
            draft.error(
                node, at,
                std::format("type clash: {} has no channel {} or {}", width_name(width), channel, "rgba"[lane]));
            return 0;
        }
    return static_cast<int>(channels.size());
}

/// An opaque colour in hex goes with three channels as well as with four.
bool is_plain_color(const Input& input) {
    return input.node == no_node && input.constant.is_color && input.constant.value.a == 1;
}

bool check_inputs(Draft& draft, Node& node) {
    const std::span<const InputType> types = node.type->inputs;
    const std::size_t errors = draft.errors;
    std::size_t leader = no_node;
    for (std::size_t i = 0; i < types.size(); ++i)
        if (types[i].width == shared_width && node.inputs[i].width > 1 &&
            (leader == no_node || (is_plain_color(node.inputs[leader]) && !is_plain_color(node.inputs[i]))))
            leader = i;
    if (leader != no_node) node.input_width = node.inputs[leader].width;

    for (std::size_t i = 0; i < types.size(); ++i) {
        const Input& input = node.inputs[i];
        if (input.width <= 1) continue;
        std::string wanted;
        if (types[i].width == own_width) {
            if (input.width == 2) wanted = "a colour is a number, a vec3 or a vec4";
        } else if (types[i].width != shared_width) {
            if (input.width != types[i].width) wanted = "it must be " + width_name(types[i].width);
        } else if (input.width != node.input_width && !(node.input_width == 3 && is_plain_color(input))) {
            wanted = quote(types[leader].key) + " is " + width_name(node.input_width);
        }
        if (!wanted.empty())
            draft.error(
                node, *input.written,
                std::format("type clash: {} is {}, but {}", quote(types[i].key), width_name(input.width), wanted));
    }
    return draft.errors == errors;
}

int combined_width(Draft& draft, const Node& node) {
    int width = 0;
    for (const Input& part : node.inputs) width += part.width;
    if (width <= 4) return width;
    draft.error(node, *node.written,
                std::format("type clash: the parts add up to {} numbers, and 4 is the most", width));
    return 0;
}

int width_of(Draft& draft, Node& node) {
    for (Input& input : node.inputs)
        if (input.node != no_node)
            input.width = pick(draft, node, *input.written, draft.nodes[input.node].width, input.channels);
    const auto in_error = [](const Input& input) { return input.written && input.width == 0; };
    if (!node.type || std::ranges::any_of(node.inputs, in_error) || !check_inputs(draft, node)) return 0;

    switch (node.type->role) {
    case Role::Parameter: return node.number < 0 ? 0 : draft.result.parameters[node.number].initial.size;
    case Role::Combine: return combined_width(draft, node);
    case Role::Split:
        if (node.channels.empty()) return 0;
        return pick(draft, node, (*node.written)["channels"], node.inputs[0].width, node.channels);
    default: return node.type->width == shared_width ? node.input_width : node.type->width;
    }
}

} // namespace

std::string width_name(int width) {
    return width == 1 ? "a number" : std::format("a vec{}", width);
}

void find_widths(Draft& draft) {
    for (const std::size_t place : draft.order) draft.nodes[place].width = width_of(draft, draft.nodes[place]);
}

} // namespace orrery::graph
