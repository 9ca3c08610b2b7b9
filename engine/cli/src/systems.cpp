#include "commands.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>

#include <map>

namespace orrery::cli {
namespace {

using reflect::printable;
using reflect::Value;

bool is_system(const PipelineStep& step) {
    return step.kind == PipelineStep::Kind::System;
}

const char* form_name(SystemForm form) {
    constexpr const char* names[] = {"per entity", "per table", "per frame", "whole world"};
    return names[static_cast<std::size_t>(form)];
}

std::string traits(const SystemInfo& system) {
    std::string text = form_name(system.form);
    if (system.multi_threaded) text += ", multi-threaded";
    if (system.main_thread) text += ", main thread";
    if (system.has_commands) text += ", commands";
    if (system.interval > 0) text += ", every " + reflect::number_text(system.interval) + " s";
    if (system.every > 1) text += ", every " + std::to_string(system.every) + " frames";
    if (system.conditional) text += ", conditional";
    if (!system.enabled) text += ", disabled";
    if (system.rows != 0) text += ", " + counted(system.rows, "row", "rows");
    return text;
}

/// `reads a, b` and so on, for each kind of access that the system has.
std::vector<std::string> access_lines(const SystemInfo& system) {
    std::vector<std::string> lines;
    const auto add = [&](std::string line, const std::vector<std::string>& names) {
        for (const std::string& name : names) line += (&name == names.data() ? " " : ", ") + name;
        if (!names.empty()) lines.push_back(std::move(line));
    };
    add("reads", system.reads);
    add("writes", system.writes);
    add("reads the resource", system.resource_reads);
    add("writes the resource", system.resource_writes);
    add("adds, sets or removes", system.defers);
    return lines;
}

// Graphviz reads escapes and HTML entities inside quotes.
std::string dot_text(std::string_view text) {
    std::string out;
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\') out += '\\';
        out += c;
        if (c == '&') out += "amp;";
    }
    return out;
}

} // namespace

std::string systems_text(World& world) {
    std::string out, phase;
    for (const PipelineStep& step : world.pipeline()) {
        if (step.phase != phase) out += printable(phase = step.phase) + '\n';
        if (!is_system(step)) {
            out += "  -- sync: " + printable(step.reason) + '\n';
            continue;
        }
        out += "  " + printable(step.system.name) + " (" + traits(step.system) + ")\n";
        for (const std::string& line : access_lines(step.system)) out += "      " + printable(line) + '\n';
    }
    return out;
}

std::string systems_json(World& world) {
    const auto list = [](const std::vector<std::string>& names) { return Value::List(names.begin(), names.end()); };
    Value::List systems, sync_points;
    for (const PipelineStep& step : world.pipeline()) {
        const SystemInfo& system = step.system;
        if (is_system(step))
            systems.emplace_back(Value::Members{{"name", system.name},
                                                {"phase", step.phase},
                                                {"reads", list(system.reads)},
                                                {"writes", list(system.writes)},
                                                {"resource_reads", list(system.resource_reads)},
                                                {"resource_writes", list(system.resource_writes)},
                                                {"defers", list(system.defers)},
                                                {"form", form_name(system.form)},
                                                {"multi_threaded", system.multi_threaded},
                                                {"enabled", system.enabled},
                                                {"rows", system.rows},
                                                {"waits_for", list(system.waits_for)}});
        else
            sync_points.emplace_back(Value::Members{{"after", systems.empty() ? Value() : systems.back()["name"]},
                                                    {"phase", step.phase},
                                                    {"reason", step.reason}});
    }
    return to_json(Value::Members{{"systems", std::move(systems)}, {"sync_points", std::move(sync_points)}}, 2) + '\n';
}

std::string systems_dot(World& world) {
    std::string out = "digraph pipeline {\n  node [shape=box];\n", edges, phase, last_sync;
    std::map<std::string, std::string> nodes;
    // The systems since the last sync point that nothing waits for yet.
    std::map<std::string, std::string> loose;
    const auto edge = [&](const std::string& from, const std::string& to) {
        edges += "  " + from + " -> " + to + ";\n";
    };

    std::size_t count = 0;
    for (const PipelineStep& step : world.pipeline()) {
        const std::string node = "n" + std::to_string(count++);
        if (step.phase != phase) {
            out += phase.empty() ? "" : "  }\n";
            out += "  subgraph cluster_" + node + " {\n    label=\"" + dot_text(phase = step.phase) + "\";\n";
        }
        if (!is_system(step)) {
            out += "    " + node + " [shape=ellipse, style=dashed, label=\"sync: " + dot_text(step.reason) + "\"];\n";
            if (loose.empty() && !last_sync.empty()) edge(last_sync, node);
            for (const auto& [name, earlier] : std::exchange(loose, {})) edge(earlier, node);
            last_sync = node;
            continue;
        }
        out += "    " + node + " [label=\"" + dot_text(step.system.name);
        for (const std::string& line : access_lines(step.system)) out += "\\n" + dot_text(line);
        out += "\"];\n";
        if (step.system.waits_for.empty() && !last_sync.empty()) edge(last_sync, node);
        for (const std::string& name : step.system.waits_for) {
            edge(nodes.at(name), node);
            loose.erase(name);
        }
        nodes[step.system.name] = loose[step.system.name] = node;
    }
    return out + (phase.empty() ? "" : "  }\n") + edges + "}\n";
}

} // namespace orrery::cli
