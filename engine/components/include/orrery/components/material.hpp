#pragma once

#include <orrery/components/math.hpp>

#include <map>
#include <string>

namespace orrery {

enum class BlendMode : std::uint8_t { Alpha, Additive, Multiply, Screen, PremultipliedAlpha };

/// How an image is read between its texels.
enum class TextureFilter : std::uint8_t {
    Default, ///< the project's `texture_filter`
    Nearest,
    Linear,
};

/// The value of a shader graph's parameter.
struct Uniform {
    int size = 1; ///< how many of the numbers count
    Vec4 value{0, 0, 0, 0};
};

/// How the entity's sprite, text, tilemap or particles are shaded.
struct Material2D {
    BlendMode blend_mode = BlendMode::Alpha;
    /// `default_sprite`, `lit_sprite`, `unlit`, or a `.material` file.
    std::string material_id = "default_sprite";
    std::map<std::string, Uniform> uniforms;
    std::string normal_map_id;
    TextureFilter filter = TextureFilter::Default;
};

} // namespace orrery
