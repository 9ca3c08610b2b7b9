#include "listings/listings.hpp"
#include "listings/writers.hpp"

#include <orrery/reflect/plural.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <map>

namespace orrery::cli {
namespace {

using reflect::printable;
using reflect::Value;

bool is_system(const PipelineStep& step) {
    return step.kind == PipelineStep::Kind::System;
}

const char* form_name(const App& app, const SystemInfo& system) {
    for (const Service* service : app.services().all())
        if (service->system().id() == system.entity) return "service";
    constexpr const char* names[] = {"per entity", "per table", "per frame", "whole world"};
    return names[static_cast<std::size_t>(system.form)];
}

std::string traits(const App& app, const SystemInfo& system) {
    std::string text = form_name(app, system);
    if (system.multi_threaded) text += ", multi-threaded";
    if (system.main_thread) text += ", main thread";
    if (system.has_commands) text += ", commands";
    if (system.interval > 0) text += ", every " + reflect::number_text(system.interval) + " s";
    if (system.every > 1) text += ", every " + std::to_string(system.every) + " frames";
    if (system.conditional) text += ", conditional";
    if (!system.enabled) text += ", disabled";
    if (system.rows != 0) text += ", " + reflect::counted(system.rows, "row");
    return text;
}

/// Adds `words a, b`, unless there are no names.
void add_list(std::vector<std::string>& lines, std::string words, const std::vector<std::string>& names) {
    for (const std::string& name : names) words += (&name == names.data() ? " " : ", ") + name;
    if (!names.empty()) lines.push_back(std::move(words));
}

/// A line for each kind of access that the system has.
std::vector<std::string> access_lines(const SystemInfo& system) {
    std::vector<std::string> lines;
    add_list(lines, "owns", system.owns);
    add_list(lines, "reads", system.reads);
    add_list(lines, "writes", system.writes);
    add_list(lines, "reads the resource", system.resource_reads);
    add_list(lines, "writes the resource", system.resource_writes);
    add_list(lines, "adds, sets or removes", system.defers);
    add_list(lines, "receives", system.receives);
    add_list(lines, "publishes", system.publishes);
    add_list(lines, "fuses with", system.fused_with);
    return lines;
}

std::string writers_line(const Writers& writers) {
    std::vector<std::string> parts;
    if (!writers.owner.empty()) parts.push_back("owned by " + writers.owner);
    if (writers.immutable) parts.emplace_back("immutable");
    add_list(parts, "written by", writers.in_place);
    add_list(parts, "added, set or removed by", writers.by_commands);
    std::string line = writers.component;
    for (const std::string& part : parts) line += (&part == parts.data() ? ": " : "; ") + part;
    return line;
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

/// What flows between the systems, given each one's node. None of these edges moves a system from its place.
std::string dot_flows(const App& app, std::span<const PipelineStep> steps,
                      const std::map<std::string, std::string>& nodes) {
    std::string out;
    const auto edge = [&](const std::string& system, const std::string& to, const std::string& look) {
        out += "  " + nodes.at(system) + " -> " + to + " [constraint=false, " + look + "];\n";
    };
    for (const PipelineStep& from : steps)
        for (const std::string& event : from.system.publishes)
            for (const PipelineStep& to : steps)
                if (std::ranges::contains(to.system.receives, event))
                    edge(from.system.name, nodes.at(to.system.name), "color=blue, label=\"" + dot_text(event) + '"');

    std::size_t count = 0;
    for (const Writers& writers : find_writers(app, steps)) {
        const std::string node = "c" + std::to_string(count++);
        out += "  " + node + " [shape=note, label=\"" + dot_text(writers.component) +
               (writers.owner.empty() ? "" : "\\nowned by " + dot_text(writers.owner)) + "\"];\n";
        for (const std::string& name : writers.in_place) edge(name, node, "color=red");
        for (const std::string& name : writers.by_commands) edge(name, node, "color=red, style=dashed");
    }
    return out;
}

} // namespace

std::string systems_text(App& app) {
    const std::vector<PipelineStep> steps = app.world().pipeline();
    std::string out, phase;
    for (const PipelineStep& step : steps) {
        if (step.phase != phase) out += printable(phase = step.phase) + '\n';
        if (!is_system(step)) {
            out += "  -- sync: " + printable(step.reason) + '\n';
            continue;
        }
        out += "  " + printable(step.system.name) + " (" + traits(app, step.system) + ")\n";
        for (const std::string& line : access_lines(step.system)) out += "      " + printable(line) + '\n';
    }
    const std::vector<Writers> all = find_writers(app, steps);
    if (!all.empty()) out += "\nWho writes what\n";
    for (const Writers& writers : all) out += "  " + printable(writers_line(writers)) + '\n';
    return out;
}

std::string systems_json(App& app) {
    const std::vector<PipelineStep> steps = app.world().pipeline();
    const auto list = [](const std::vector<std::string>& names) { return Value::List(names.begin(), names.end()); };
    Value::List systems, sync_points, components;
    for (const PipelineStep& step : steps) {
        const SystemInfo& system = step.system;
        if (is_system(step))
            systems.emplace_back(Value::Members{{"name", system.name},
                                                {"phase", step.phase},
                                                {"reads", list(system.reads)},
                                                {"writes", list(system.writes)},
                                                {"resource_reads", list(system.resource_reads)},
                                                {"resource_writes", list(system.resource_writes)},
                                                {"defers", list(system.defers)},
                                                {"owns", list(system.owns)},
                                                {"publishes", list(system.publishes)},
                                                {"receives", list(system.receives)},
                                                {"fused_with", list(system.fused_with)},
                                                {"form", form_name(app, system)},
                                                {"multi_threaded", system.multi_threaded},
                                                {"enabled", system.enabled},
                                                {"rows", system.rows},
                                                {"waits_for", list(system.waits_for)}});
        else
            sync_points.emplace_back(Value::Members{{"after", systems.empty() ? Value() : systems.back()["name"]},
                                                    {"phase", step.phase},
                                                    {"reason", step.reason}});
    }
    for (const Writers& writers : find_writers(app, steps))
        components.emplace_back(Value::Members{{"name", writers.component},
                                               {"owner", writers.owner.empty() ? Value() : Value(writers.owner)},
                                               {"immutable", writers.immutable},
                                               {"writers", list(writers.in_place)},
                                               {"deferred_writers", list(writers.by_commands)}});
    Value::Members listing{{"systems", std::move(systems)},
                           {"sync_points", std::move(sync_points)},
                           {"components", std::move(components)}};
    return to_json(std::move(listing), 2) + '\n';
}

std::string systems_dot(App& app) {
    const std::vector<PipelineStep> steps = app.world().pipeline();
    std::string out = "digraph pipeline {\n  node [shape=box];\n", edges, phase, last_sync;
    std::map<std::string, std::string> nodes;
    // The systems since the last sync point that nothing waits for yet.
    std::map<std::string, std::string> loose;
    const auto edge = [&](const std::string& from, const std::string& to) {
        edges += "  " + from + " -> " + to + ";\n";
    };

    std::size_t count = 0;
    for (const PipelineStep& step : steps) {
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
    return out + (phase.empty() ? "" : "  }\n") + edges + dot_flows(app, steps, nodes) + "}\n";
}

} // namespace orrery::cli
