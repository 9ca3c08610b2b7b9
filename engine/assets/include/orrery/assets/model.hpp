#pragma once

#include <orrery/assets/image.hpp>
#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <functional>
#include <memory>

namespace orrery {

/// An upright box, by its lowest and its highest corner.
struct Bounds {
    Vec3 min{0, 0, 0};
    Vec3 max{0, 0, 0};
};

struct Vertex {
    Vec3 position{0, 0, 0};
    Vec3 normal{0, 1, 0};
    Vec2 uv{0, 0}; ///< v goes down the image
    Vec4 color{1, 1, 1, 1};
};

/// An image and how it is sampled. With no image it is left out of its material's sums.
struct Texture {
    enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

    std::shared_ptr<const Image> image;
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;
};

/// glTF's metallic-roughness material. The base colour and emissive images are sRGB, and all else is linear.
struct Material {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    Color base_color;
    float metallic = 0;
    float roughness = 1;
    Vec3 emissive{0, 0, 0};
    float normal_scale = 1;
    float occlusion_strength = 1;
    Texture base_color_texture;
    Texture metallic_roughness_texture; ///< roughness in green, and metal in blue
    Texture normal_texture;
    Texture occlusion_texture;
    Texture emissive_texture;
    Alpha alpha = Alpha::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
};

/// Never empty. Its numbers are finite, its indices are in range, and a triangle's front is counter-clockwise.
struct Mesh {
    enum class Topology : std::uint8_t { Triangles, Lines, Points };

    Topology topology = Topology::Triangles;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::uint32_t material = 0; ///< a place in its model's materials
    Bounds bounds;
};

/// Meshes, their materials, and where each is used. One that is built in code needs update_bounds.
struct Model {
    /// One use of a mesh. The matrix may mirror it.
    struct Part {
        std::uint32_t mesh = 0;
        Mat4 matrix{1};
    };

    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Part> parts;
    /// Of all the parts.
    Bounds bounds;
};

/// Gives a model an image file that it names, so that models can share one.
using ImageSource =
    std::function<std::expected<std::shared_ptr<const Image>, Diagnostic>(const std::filesystem::path&)>;

/// The default scene of a glTF or GLB file. What it can do without goes to `problems`: a missing image as a
/// warning, and a damaged one as an error. A scene with nothing to draw gives a warning and a model with no parts.
std::expected<Model, Diagnostic> read_model(const std::filesystem::path& file, Diagnostics& problems,
                                            const ImageSource& images = {});

/// Of all the parts, so a mesh counts once for each use.
std::size_t triangle_count(const Model& model);
/// Of the parts that are triangles; Model::bounds covers lines and points too. With none it is the origin.
Bounds triangle_bounds(const Model& model);
/// Works out the bounds of each mesh and of the model, as one that is built in code needs.
void update_bounds(Model& model);

} // namespace orrery
