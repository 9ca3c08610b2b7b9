#pragma once

#include <orrery/components/material.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <vector>

namespace orrery {

inline constexpr std::size_t max_graph_parameters = 16;
inline constexpr std::size_t max_graph_textures = 4;
/// Of the nodes that the output depends on. The time that a driver takes over a shader grows faster than its length.
inline constexpr std::size_t max_graph_nodes = 1024;

/// A `.material` file, checked and turned into shader code.
struct MaterialGraph {
    static constexpr std::string_view kind = "material";

    struct Parameter {
        std::string name;
        Uniform initial;
    };

    std::string file;
    std::vector<Parameter> parameters;
    /// The images that its nodes name, as paths for Assets::image. One that is missing has an empty path.
    std::vector<std::string> textures;
    /// For each of those, the name of the uniform that can replace it, or none.
    std::vector<std::string> texture_names;
    /// How many nodes the output depends on.
    std::size_t node_count = 0;
    /// Defines `vec4 surface(Surface s)`, which gives a linear colour that is not premultiplied.
    std::string glsl;

    /// The material's value for a parameter, if it has a finite one that fits, and else the graph's own.
    Vec4 parameter_value(std::size_t index, const Material2D& material) const;
    /// Likewise, the path of one of the `textures`.
    std::string_view texture_path(std::size_t index, const Material2D& material) const;
    /// Says why a uniform has no effect on this graph. Empty if it has one.
    std::string misfit(std::string_view name, const Uniform& uniform) const;

    /// Gives one error, and adds any others to `problems`. Linear in the size of the file.
    static std::expected<MaterialGraph, Diagnostic> read(const std::filesystem::path& file, Diagnostics& problems);
    /// The same from memory. The paths of images start at the folder of `file`, or else at its project's.
    static std::expected<MaterialGraph, Diagnostic> parse(std::string text, const std::filesystem::path& file,
                                                          Diagnostics& problems);
};

} // namespace orrery
