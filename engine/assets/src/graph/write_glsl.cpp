#include "draft.hpp"

#include <format>

namespace orrery::graph {
namespace {

using Role = NodeType::Role;

/// Repeats the last channel, which spreads a single number over all four.
std::string swizzle(std::string channels) {
    if (channels.empty()) return "";
    channels.resize(4, channels.back());
    return '.' + channels;
}

std::string first_channels(int width) {
    return std::string(".xyzw").substr(0, 1 + width);
}

class Writer {
public:
    explicit Writer(const Draft& draft) : draft_(draft), numbers_(draft.nodes.size()) {}

    std::string write() {
        std::string text = std::string(prelude()) + "vec4 surface(Surface s) {\n";
        std::size_t count = 0;
        for (const std::size_t place : std::span(draft_.order).first(draft_.result.node_count)) {
            numbers_[place] = count;
            text += std::format("    vec4 g_{} = {};\n", count++, code_of(draft_.nodes[place]));
        }
        return text + std::format("    return clamp(g_{}, vec4(0), vec4(1024, 1024, 1024, 1));\n}}\n", count - 1);
    }

private:
    std::string code_of(const Input& input) const {
        if (input.node != no_node) return std::format("g_{}{}", numbers_[input.node], swizzle(input.channels));
        const Vec4 v = input.width == 1 ? Vec4(input.constant.value.x) : input.constant.value;
        return std::format("vec4({:.8e}, {:.8e}, {:.8e}, {:.8e})", v.x, v.y, v.z, v.w);
    }

    std::string code_of(const Node& node) const {
        const std::vector<Input>& inputs = node.inputs;
        switch (node.type->role) {
        case Role::Split: return code_of(inputs[0]) + swizzle(node.channels);
        case Role::Parameter: return fill(node.type->code, node) + (node.width == 1 ? ".xxxx" : "");
        case Role::Texture:
            if (node.number >= 0) break;
            return inputs[0].written ? fill("g_in(sprite_texture(g_uv($0)))", node) : "g_in(sprite_texture(s.uv))";
        case Role::Output: return fill(inputs[0].width == 4 && !inputs[1].written ? "$0" : "vec4($0.rgb, $1.x)", node);
        case Role::Combine: {
            std::string code;
            for (const Input& part : inputs)
                code += (code.empty() ? "" : ", ") + code_of(part) + first_channels(part.width);
            if (node.width > 1)
                for (int lane = node.width; lane < 4; ++lane) code += ", 0";
            return "vec4(" + code + ")";
        }
        default: break;
        }
        return fill(node.type->code, node);
    }

    std::string fill(std::string_view pattern, const Node& node) const {
        std::string code;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] != '$') {
                code += pattern[i];
            } else if (const char what = pattern[++i]; what == 'n') {
                code += std::to_string(node.number);
            } else if (what == 'm') {
                const int width = node.input_width;
                code += std::format("vec4(1, {:d}, {:d}, {:d})", width > 1, width > 2, width > 3);
            } else {
                const Input& input = node.inputs[what - '0'];
                code += input.written ? code_of(input) : std::string(node.type->inputs[what - '0'].fallback);
            }
        }
        return code;
    }

    const Draft& draft_;
    /// By their order, so that graphs which differ only in names or layout share a shader.
    std::vector<std::size_t> numbers_;
};

} // namespace

std::string write_glsl(const Draft& draft) {
    return Writer(draft).write();
}

} // namespace orrery::graph
