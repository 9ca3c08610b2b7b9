#pragma once

#include <orrery/components/material.hpp>

#include <vector>

namespace orrery {

inline constexpr std::size_t max_graph_parameters = 16;
inline constexpr std::size_t max_graph_textures = 4;

/// A `.material` file, checked and turned into shader code.
struct MaterialGraph {
    struct Parameter {
        std::string name;
        Uniform initial;
    };

    std::string file;
    std::vector<Parameter> parameters;
    /// The images that its nodes name, as paths for Assets::image.
    std::vector<std::string> textures;
    /// Defines `vec4 surface(Surface s)`, which gives a linear colour that is not premultiplied.
    std::string glsl;
};

} // namespace orrery
