#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <map>
#include <string>

namespace orrery {

/// How a colour is combined with what is behind it.
enum class BlendMode : std::uint8_t { Alpha, Additive, Multiply, Screen, PremultipliedAlpha };

/// How an image is read between its texels.
enum class TextureFilter : std::uint8_t {
    Default, ///< the project's `texture_filter`
    Nearest,
    Linear,
};

/// The value of a shader graph's parameter: one to four numbers, or an image.
struct Uniform {
    int size = 1; ///< how many of the numbers count: none, for an image
    Vec4 value{0, 0, 0, 0};
    bool is_color = false;
    std::string texture_id;

    Uniform() = default;
    Uniform(float number) : value(number, 0, 0, 0) {}
    Uniform(Vec2 numbers) : size(2), value(numbers, 0, 0) {}
    Uniform(Vec3 numbers) : size(3), value(numbers, 0) {}
    Uniform(Vec4 numbers) : size(4), value(numbers) {}
    Uniform(Color color) : size(4), value(color.r, color.g, color.b, color.a), is_color(true) {}
    static Uniform texture(std::string path);

    /// As files spell it: Float, Vec2, Vec3, Vec4, Color or Texture.
    std::string_view type_name() const;

    bool operator==(const Uniform&) const = default;
    static void describe(reflect::Describe<Uniform>& type);
};

/// How the entity's sprite, text, tilemap or particles are shaded.
struct Material2D {
    BlendMode blend_mode = BlendMode::Alpha;
    /// `default_sprite`, `lit_sprite`, `unlit`, or a `.material` file.
    std::string material_id = "default_sprite";
    std::map<std::string, Uniform> uniforms{};
    std::string normal_map_id{};
    TextureFilter filter = TextureFilter::Default;

    /// Whether `material_id` names a file.
    bool has_graph() const;

    static void describe(reflect::Describe<Material2D>& type);
};

} // namespace orrery
