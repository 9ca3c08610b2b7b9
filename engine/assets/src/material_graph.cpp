#include "graph/draft.hpp"

#include <orrery/assets/reading.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>
#include <cmath>
#include <format>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using reflect::quote;

bool is_finite(const Uniform& uniform) {
    for (int i = 0; i < std::min(uniform.size, 4); ++i)
        if (!std::isfinite(uniform.value[i])) return false;
    return true;
}

/// A single number goes with any width, and a colour may have its opacity or not.
bool fits(const Uniform& given, const Uniform& initial) {
    return given.size == 1 || given.size == initial.size || (given.size == 3 && initial.is_color) ||
           (given.is_color && given.size == 4 && initial.size == 3);
}

} // namespace

Vec4 MaterialGraph::parameter_value(std::size_t index, const Material2D& material) const {
    const auto& [name, initial] = parameters[index];
    const auto found = material.uniforms.find(name);
    if (found == material.uniforms.end() || !fits(found->second, initial) || !is_finite(found->second))
        return initial.value;
    const Uniform& given = found->second;
    Vec4 value = initial.value;
    const int count = initial.is_color && given.size < 4 ? 3 : initial.size;
    for (int i = 0; i < count; ++i) value[i] = given.value[given.size == 1 ? 0 : i];
    return value;
}

std::string_view MaterialGraph::texture_path(std::size_t index, const Material2D& material) const {
    const std::string& name = texture_names[index];
    const auto found = name.empty() ? material.uniforms.end() : material.uniforms.find(name);
    const bool replaced =
        found != material.uniforms.end() && found->second.size == 0 && !found->second.texture_id.empty();
    return replaced ? found->second.texture_id : textures[index];
}

std::string MaterialGraph::misfit(std::string_view name, const Uniform& uniform) const {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    const bool is_parameter = parameter != parameters.end();
    const bool is_texture = !name.empty() && std::ranges::contains(texture_names, name);
    if (is_texture && uniform.size == 0) return "";
    if (is_parameter && fits(uniform, parameter->initial))
        return is_finite(uniform) ? "" : "the uniform " + quote(name) + " is not finite";

    const std::string graph = quote(fs::path(file).filename().string());
    if (is_parameter || is_texture)
        return std::format("the uniform {} is a {}, but {} takes a {}", quote(name), uniform.type_name(), graph,
                           is_parameter ? parameter->initial.type_name() : "Texture");
    std::vector<std::string_view> known;
    known.reserve(parameters.size() + texture_names.size());
    for (const Parameter& each : parameters) known.emplace_back(each.name);
    for (const std::string& each : texture_names)
        if (!each.empty()) known.emplace_back(each);
    return graph + " has no parameter " + quote(name) + reflect::suggestion(name, known);
}

std::expected<MaterialGraph, Diagnostic> MaterialGraph::read(const fs::path& file, Diagnostics& problems) {
    return read_file(file).and_then([&](std::string text) { return parse(std::move(text), file, problems); });
}

std::expected<MaterialGraph, Diagnostic> MaterialGraph::parse(std::string text, const fs::path& file,
                                                              Diagnostics& problems) {
    const auto document = JsonDocument::parse(std::move(text), file.string());
    if (!document) return std::unexpected(document.error());
    Diagnostics found;
    const reflect::Value root = document->read(found);
    MaterialGraph result{.file = file.string()};
    graph::Draft draft{*document, found, result};
    std::error_code ignored;
    read_nodes(draft, root, fs::absolute(file, ignored).parent_path());
    order_nodes(draft);
    find_widths(draft);

    if (auto sound = report_problems(std::move(found), problems); !sound)
        return std::unexpected(std::move(sound.error()));
    result.glsl = write_glsl(draft);
    return result;
}

} // namespace orrery
