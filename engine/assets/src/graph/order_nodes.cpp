#include "draft.hpp"

#include <orrery/reflect/text.hpp>

#include <format>

namespace orrery::graph {
namespace {

/// Each read of an image and each octave of noise is long in a driver's code.
constexpr int max_costly_steps = 64;

struct Step {
    std::size_t node;
    std::size_t next_input = 0;
};

void report_cycle(Draft& draft, std::span<const Step> cycle, const Input& closing) {
    constexpr std::size_t most_named = 20;
    std::string chain;
    std::size_t length = 0;
    for (const Step& step : cycle)
        if (const Node& node = draft.nodes[step.node]; !node.is_inner && ++length <= most_named)
            chain += reflect::quote(node.name) + " -> ";
    if (length > most_named) chain += std::format("({} more) -> ", length - most_named);
    draft.error(closing.written->origin(),
                "the nodes form a cycle: " + chain + reflect::quote(draft.nodes[closing.node].name));
}

class Sorter {
public:
    explicit Sorter(Draft& draft) : draft_(draft), depths_(draft.nodes.size(), unseen) {}

    void visit(std::size_t start) {
        if (depths_[start] == unseen) enter(start);
        while (!path_.empty()) {
            Step& step = path_.back();
            const std::vector<Input>& inputs = draft_.nodes[step.node].inputs;
            if (step.next_input == inputs.size()) {
                depths_[step.node] = done;
                draft_.order.push_back(step.node);
                path_.pop_back();
                continue;
            }
            const Input& input = inputs[step.next_input++];
            if (input.node == no_node || depths_[input.node] == done) continue;
            if (depths_[input.node] == unseen)
                enter(input.node);
            else if (++cycles_ <= most_cycles)
                report_cycle(draft_, std::span(path_).subspan(depths_[input.node]), input);
        }
    }

private:
    static constexpr std::size_t unseen = no_node, done = no_node - 1;
    /// Each takes time by its length, and a tangle can have as many as it has nodes.
    static constexpr std::size_t most_cycles = 10;

    void enter(std::size_t node) {
        depths_[node] = path_.size();
        path_.push_back({node});
    }

    Draft& draft_;
    /// Each node's place on the path, while it is on it.
    std::vector<std::size_t> depths_;
    std::vector<Step> path_;
    std::size_t cycles_ = 0;
};

void check_cost(Draft& draft) {
    const Node& output = draft.nodes[draft.output];
    if (draft.order.size() > max_graph_nodes)
        draft.error(output, *output.written,
                    std::format("it depends on {} nodes, and the limit is {}", draft.order.size(), max_graph_nodes));
    std::int64_t costly = 0;
    for (const std::size_t place : draft.order) {
        const Node& node = draft.nodes[place];
        if (node.type && node.type->role == NodeType::Role::Texture) costly += 1;
        if (node.type && node.type->role == NodeType::Role::Noise) costly += node.number;
    }
    if (costly > max_costly_steps)
        draft.error(output, *output.written,
                    std::format("it depends on {} textures and octaves of noise, and the limit is {}", costly,
                                max_costly_steps));
}

} // namespace

void order_nodes(Draft& draft) {
    Sorter sorter(draft);
    if (draft.output != no_node) {
        sorter.visit(draft.output);
        draft.result.node_count = draft.order.size();
        check_cost(draft);
    }
    for (std::size_t node = 0; node < draft.nodes.size(); ++node) sorter.visit(node);
}

} // namespace orrery::graph
