// The device's copies of models and images.
#pragma once

#include "vulkan/transfers.hpp"

#include <orrery/assets/model.hpp>

#include <array>
#include <unordered_map>

namespace orrery::render {

/// The bits of shaders/variant.glsl. Below `lit`, bit N says that a material has map N.
namespace variant {
inline constexpr std::uint32_t base_color_map = 1;
inline constexpr std::uint32_t lit = 32;
inline constexpr std::uint32_t cut_out = 64;
inline constexpr std::uint32_t translucent = 128;
} // namespace variant

struct GpuMaterial {
    /// As shaders/scene.glsl has them.
    struct Constants {
        Color base_color;
        Vec3 emissive{0, 0, 0};
        float alpha_cutoff = 0.5F;
        float metallic = 0;
        float roughness = 1;
        float normal_scale = 1;
        float occlusion_strength = 1;
    };

    Constants constants;
    /// Base colour, metallic-roughness, normal, occlusion and emissive. One that it lacks is white.
    std::array<VkDescriptorImageInfo, 5> maps{};
    std::uint32_t variant = 0;
    bool double_sided = false;
};

struct GpuMesh {
    Mesh::Topology topology;
    VkBuffer buffer;
    VkDeviceSize vertex_offset;
    VkDeviceSize index_offset;
    std::uint32_t index_count;
    std::uint32_t material;
    Bounds bounds;
    /// Each place where its model uses it.
    std::vector<Mat4> parts;
};

struct GpuModel {
    std::weak_ptr<const Model> source;
    Buffer buffer;
    std::vector<GpuMesh> meshes;
    std::vector<GpuMaterial> materials;
};

/// What the device's copy of an image holds.
enum class Texels : std::uint8_t {
    Color,
    Data,          ///< not sRGB
    Premultiplied, ///< so that filtering takes no colour from what is clear
    PremultipliedWithoutLevels,
};

class GpuAssets {
public:
    GpuAssets(const Device& device, Transfers& transfers, float anisotropy);

    /// Lets go of the copies whose originals are gone. Call it before a frame's look-ups: a new asset may have taken
    /// the address of an old one.
    void sweep();

    /// Copies it on first sight. Throws an Error if it breaks the contract of its type.
    const GpuModel& model(const std::shared_ptr<const Model>& model);
    /// Gives the material another base colour image. An opaque material takes on that image's transparency.
    void retexture(GpuMaterial& material, const std::shared_ptr<const Image>& image);
    GpuMaterial plain_material();
    /// Copies it on first sight. Throws an Error if it breaks the contract of its type.
    const GpuImage& texture(const std::shared_ptr<const Image>& source, Texels texels) {
        return image(source, texels).image;
    }
    VkImageView white() const { return white_.view(); }
    /// For 2D. Unlike a material's, one that takes the nearest texel also does so when the image is shrunk.
    VkSampler flat_sampler(bool nearest, bool repeats = false);

    std::size_t models_held() const { return models_.size(); }
    std::size_t images_held() const;

private:
    struct HeldImage {
        std::weak_ptr<const Image> source;
        GpuImage image;
        std::uint32_t transparency; ///< as variant bits
    };
    using Images = std::unordered_map<const Image*, HeldImage>;

    const HeldImage& image(const std::shared_ptr<const Image>& image, Texels texels);
    VkSampler sampler(const Texture& texture);
    GpuMaterial material(const Material& material);

    const Device& device_;
    Transfers& transfers_;
    float anisotropy_;
    GpuImage white_;
    std::array<Sampler, 18> samplers_; ///< by wrap_u, wrap_v and nearest
    std::array<Sampler, 4> flat_samplers_;
    std::unordered_map<const Model*, GpuModel> models_;
    std::array<Images, 4> images_; ///< by Texels
};

} // namespace orrery::render
