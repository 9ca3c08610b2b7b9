// A material graph, through to the text of its shader.
#include "graph/node_types.hpp"
#include "harness/checks.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/text_mutator.hpp"
#include "targets/target.hpp"

#include <orrery/assets/material_graph.hpp>
#include <orrery/scene/json.hpp>

#include <charconv>

namespace orrery::fuzz {
namespace {

using reflect::Value;

/// Requires that each number which follows `prefix` is below `limit`.
void check_numbers(std::string_view line, std::string_view prefix, std::size_t limit) {
    for (std::size_t at = 0; (at = line.find(prefix, at)) != std::string_view::npos;) {
        at += prefix.size();
        std::int64_t number = 0;
        if (std::from_chars(line.data() + at, line.data() + line.size(), number).ec == std::errc())
            require(number >= 0 && std::cmp_less(number, limit), "a shader uses only what is declared", line);
    }
}

void check_shader(const MaterialGraph& graph) {
    require(graph.parameters.size() <= max_graph_parameters && graph.textures.size() <= max_graph_textures &&
                graph.node_count <= max_graph_nodes && graph.texture_names.size() == graph.textures.size(),
            "a graph is within the limits");
    std::string_view rest = std::string_view(graph.glsl).substr(graph::prelude().size());
    const auto next_line = [&rest] {
        const std::string_view line = rest.substr(0, rest.find('\n') + 1);
        rest.remove_prefix(line.size());
        return line;
    };
    next_line();
    for (std::size_t node = 0; node < graph.node_count; ++node) {
        const std::string_view line = next_line(), code = line.substr(line.find('=') + 1);
        require(code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_ .,+-*();\n") == std::string_view::npos &&
                    !code.contains("nan") && !code.contains("inf") && !code.contains("()") && code != " ;\n",
                "a node is a formula of finite numbers", line);
        check_numbers(code, "g_", node);
        check_numbers(code, "parameter(", graph.parameters.size());
        check_numbers(code, "graph_texture(", graph.textures.size());
    }
    check_numbers(next_line(), "g_", graph.node_count);
    require(rest == "}\n", "a shader has a line for each node", graph.glsl);
}

bool run_material(std::string_view input) {
    Diagnostics problems;
    const auto graph = MaterialGraph::parse(std::string(input), sandbox() / "assets/materials/a.material", problems);
    require(!graph || !has_errors(problems), "a graph with an error is refused");
    if (graph)
        check_shader(*graph);
    else
        problems.push_back(graph.error());
    require_clear(problems, Precision::Line);
    return graph.has_value();
}

std::string graph_around(const graph::NodeType& type) {
    Value node = Value::Members{{"type", type.name}};
    for (const graph::InputType& input : type.inputs)
        node.append(input.key, input.width == 1 ? "time" : input.width == graph::own_width ? "tint" : "uv");
    const Value output = Value::Members{{"type", "output"}, {"color", "a.x"}};
    return to_json(Value::Members{{"nodes", Value::Members{{"a", node}, {"result", output}}}}, 2);
}

} // namespace

Target material_target() {
    std::vector<std::string> seeds{sample("fuzz/seeds/settings.material")};
    for (const auto& file : files_in("examples/gallery/assets/materials")) seeds.push_back(sample(file));
    for (const graph::NodeType& type : graph::node_types())
        if (type.role == graph::NodeType::Role::Plain) seeds.push_back(graph_around(type));
    TextMutator mutator(seeds);
    return {std::move(seeds), std::move(mutator), run_material};
}

} // namespace orrery::fuzz
