#include "draft.hpp"

#include <orrery/assets/reading.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>

namespace orrery::graph {
namespace {

namespace fs = std::filesystem;
using reflect::quote;
using reflect::summary;
using reflect::Value;
using Role = NodeType::Role;

constexpr int max_octaves = 8;

std::uint32_t key_origin(const reflect::Member& member) {
    return member.value.origin() - 1;
}

/// One to four letters of `xyzw` or `rgba`, as the former. Empty if it is anything else.
std::string channels_of(std::string_view text) {
    std::string channels;
    if (text.size() > 4) return {};
    for (const char letter : text) {
        const std::size_t place = std::string_view("xyzwrgba").find(letter);
        if (place == std::string_view::npos) return {};
        channels += "xyzw"[place % 4];
    }
    return channels;
}

class NodeReader {
public:
    NodeReader(Draft& draft, const fs::path& folder) : draft_(draft), folder_(folder) {}

    void read(const Value& nodes) {
        for (const auto& [name, value] : nodes.members()) {
            named_.emplace(name, draft_.nodes.size());
            names_.emplace_back(name);
            draft_.nodes.push_back({.name = name, .written = &value});
        }
        for (const NodeType& type : node_types())
            if (type.is_ambient) names_.push_back(type.name);
        // Nodes that are written inside others join the end of the list, so nesting takes no stack.
        for (std::size_t i = 0; i < draft_.nodes.size(); ++i) {
            Node node = std::move(draft_.nodes[i]);
            read(node, i);
            draft_.nodes[i] = std::move(node);
        }
    }

private:
    void read(Node& node, std::size_t place) {
        const Value& value = *node.written;
        if (!node.type) node.type = read_type(node);
        if (!node.type) return;
        if (value.is_object()) check_keys(node);
        for (const InputType& input : node.type->inputs) {
            const Value& given = value[input.key];
            node.inputs.push_back(given.is_null() ? Input{} : read_input(node, given));
            if (given.is_null() && input.fallback.empty())
                draft_.error(node, value, std::format("{} needs the input {}", node.type->name, quote(input.key)));
        }
        switch (node.type->role) {
        case Role::Plain: break;
        case Role::Parameter: return read_parameter(node);
        case Role::Texture: return read_texture(node);
        case Role::Noise: return read_setting(node, "octaves", node.number = 1, {1, max_octaves});
        case Role::Split: return read_channels(node);
        case Role::Combine: return read_parts(node, value.is_list() ? value : value["parts"]);
        case Role::Output:
            if (draft_.output == no_node)
                draft_.output = place;
            else
                draft_.error(node, value, quote(draft_.nodes[draft_.output].name) + " is the output already");
        }
    }

    const NodeType* read_type(const Node& node) {
        const Value& name = (*node.written)["type"];
        if (!name.is_string()) {
            const Value& found = name.is_null() ? *node.written : name;
            draft_.error(node, found, R"(expected a node with a type, as in {"type": "add"}, found )" + summary(found));
            return nullptr;
        }
        const NodeType* const type = find_node_type(name.string());
        if (!type) {
            std::vector<std::string_view> known;
            for (const NodeType& each : node_types()) known.push_back(each.name);
            draft_.error(node, name, "unknown type " + quote(name.string()) + draft_.hint(name.string(), known));
        }
        return type;
    }

    void check_keys(const Node& node) {
        std::vector<std::string_view> known{"type"};
        for (const InputType& input : node.type->inputs) known.push_back(input.key);
        known.append_range(node.type->settings);
        for (const reflect::Member& member : node.written->members()) {
            if (std::ranges::contains(known, member.key)) continue;
            std::string all;
            for (const std::string_view key : std::span(known).subspan(1))
                all += (all.empty() ? "" : ", ") + quote(key);
            draft_.error(key_origin(member),
                         std::format("node {}: unknown key {}{}; {} takes {}", quote(node.name), quote(member.key),
                                     draft_.hint(member.key, known), node.type->name, all.empty() ? "none" : all));
        }
    }

    Input read_input(const Node& node, const Value& value) {
        Input input{.written = &value};
        const auto is_number = [](const Value& item) { return item.is_number(); };
        if (value.is_string() && !value.string().starts_with('#')) {
            read_reference(node, value, input);
        } else if (value.is_object()) {
            input.node = add_inner(node, value, nullptr);
        } else if (value.is_list() && !std::ranges::all_of(value.items(), is_number)) {
            input.node = add_inner(node, value, find_node_type("combine"));
        } else if (value.is_bool() || value.is_null()) {
            draft_.error(node, value, "expected a node, its name or a constant, found " + summary(value));
        } else if (read_constant(node, value, input.constant)) {
            input.width = input.constant.size;
        }
        return input;
    }

    void read_reference(const Node& node, const Value& value, Input& input) {
        std::string_view name = value.string();
        if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos && !named_.contains(name)) {
            input.channels = channels_of(name.substr(dot + 1));
            if (input.channels.empty())
                return draft_.error(node, value,
                                    "expected 1 to 4 of the channels xyzw or rgba after the dot in " + quote(name));
            name = name.substr(0, dot);
        }
        if (const auto found = named_.find(name); found != named_.end())
            input.node = found->second;
        else if (const NodeType* type = find_node_type(name); type && type->is_ambient)
            named_.emplace(name, input.node = add_inner(node, value, type));
        else
            draft_.error(node, value, "no node is named " + quote(name) + draft_.hint(name, names_));
    }

    std::size_t add_inner(const Node& outer, const Value& value, const NodeType* type) {
        draft_.nodes.push_back({.name = outer.name, .is_inner = true, .written = &value, .type = type});
        return draft_.nodes.size() - 1;
    }

    bool report(const Node& node, const reflect::Decoder& decoder) {
        for (const reflect::Problem& problem : decoder.problems)
            draft_.error(problem.origin, "node " + quote(node.name) + ": " + problem.message);
        return decoder.problems.empty();
    }

    template <class T>
    void read_setting(const Node& node, std::string_view key, T& setting, reflect::Range range = {}) {
        reflect::Decoder decoder;
        decoder.read(reflect::type_of<T>(), &setting, (*node.written)[key], range);
        report(node, decoder);
    }

    bool read_constant(const Node& node, const Value& value, Uniform& constant) {
        reflect::Decoder decoder;
        decoder.read(constant, value);
        if (constant.size == 0) decoder.error(value, "an image is read by a texture node, with a file and a name");
        for (int i = 0; i < constant.size && !decoder.failed(); ++i)
            if (std::abs(constant.value[i]) > largest_value) decoder.expected("numbers within 1e18 of zero", value);
        return report(node, decoder);
    }

    void read_parameter(Node& node) {
        const Value& given = (*node.written)["default"];
        MaterialGraph::Parameter parameter{node.is_inner ? "" : std::string(node.name), {}};
        read_setting(node, "name", parameter.name);
        if (parameter.name.empty()) return draft_.error(node, *node.written, "a parameter needs a \"name\"");
        if (!read_constant(node, given, parameter.initial)) return;

        std::vector<MaterialGraph::Parameter>& all = draft_.result.parameters;
        const std::size_t place = std::ranges::find(all, parameter.name, &MaterialGraph::Parameter::name) - all.begin();
        if (place == max_graph_parameters)
            return draft_.error(node, *node.written,
                                std::format("a graph has at most {} parameters", max_graph_parameters));
        if (place == all.size()) all.push_back(parameter);
        node.number = static_cast<int>(place);
        if (given.is_null()) return;
        if (!with_default_.insert(place).second && all[place].initial != parameter.initial)
            draft_.error(node, given, "the parameter " + quote(parameter.name) + " has another default already");
        all[place].initial = parameter.initial;
    }

    void read_texture(Node& node) {
        std::string file, name;
        read_setting(node, "file", file);
        read_setting(node, "name", name);
        if (file.empty() && name.empty()) return;

        MaterialGraph& graph = draft_.result;
        std::size_t place = 0;
        while (place < files_.size() && (graph.texture_names[place] != name || (name.empty() && files_[place] != file)))
            ++place;
        if (place == max_graph_textures)
            return draft_.error(
                node, *node.written,
                std::format("a graph reads at most {} images besides the sprite's", max_graph_textures));
        if (place == files_.size()) {
            files_.emplace_back();
            graph.textures.emplace_back();
            graph.texture_names.push_back(name);
        }
        node.number = static_cast<int>(place);
        if (file.empty() || files_[place] == file) return;
        const Value& written = (*node.written)["file"];
        if (!files_[place].empty())
            return draft_.error(node, written, "the image " + quote(name) + " has another file already");
        files_[place] = file;
        graph.textures[place] = find_named_by_asset(folder_, file).string();
        if (graph.textures[place].empty())
            draft_.problems.push_back(draft_.document.at(
                written.origin(), Severity::Warning,
                std::format("node {}: there is no image {}, from the graph's folder or the project's{}",
                            quote(node.name), quote(file), near_miss(folder_, file))));
    }

    void read_channels(Node& node) {
        const Value& given = (*node.written)["channels"];
        if (given.is_string()) node.channels = channels_of(given.string());
        if (node.channels.empty())
            draft_.error(node, given.is_null() ? *node.written : given,
                         "split needs \"channels\": 1 to 4 of xyzw or rgba");
    }

    void read_parts(Node& node, const Value& parts) {
        if (!parts.is_list() || parts.items().empty() || parts.items().size() > 4)
            return draft_.error(node, parts.is_null() ? *node.written : parts,
                                "expected \"parts\" to combine, a list of 1 to 4, found " + summary(parts));
        for (const Value& part : parts.items()) node.inputs.push_back(read_input(node, part));
    }

    Draft& draft_;
    const fs::path& folder_;
    std::unordered_map<std::string_view, std::size_t> named_;
    std::vector<std::string_view> names_;
    std::set<std::size_t> with_default_;
    /// As written, for each of the graph's textures.
    std::vector<std::string> files_;
};

} // namespace

void read_nodes(Draft& draft, const Value& root, const fs::path& folder) {
    constexpr std::string_view keys[] = {"version", "name", "nodes"};
    if (!root.is_object())
        return draft.error(root.origin(), "expected an object with \"nodes\", found " + summary(root));
    if (const Value& version = root["version"]; !version.is_null() && version != 1)
        return draft.error(version.origin(), "expected version 1, found " + summary(version));
    for (const reflect::Member& member : root.members())
        if (!std::ranges::contains(keys, member.key))
            draft.error(key_origin(member), "unknown key " + quote(member.key) + draft.hint(member.key, keys));

    const Value& nodes = root["nodes"];
    if (!nodes.is_object())
        return draft.error(std::max(nodes.origin(), root.origin()),
                           "expected \"nodes\", an object of nodes by their names, found " + summary(nodes));
    NodeReader(draft, folder).read(nodes);
    if (draft.output == no_node && std::ranges::all_of(draft.nodes, &Node::type))
        draft.error(nodes.origin(),
                    R"(the graph has no output; add a node such as {"type": "output", "color": "sprite"})");
}

} // namespace orrery::graph
