#include "gpu_assets.hpp"

#include <orrery/components/srgb.hpp>
#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery::render {
namespace {

// A game may build its own models, and a wrong index would have the device read past a buffer.
void check_indices(const Model& model) {
    const auto fail = [](const char* kind, std::size_t place, const char* target) {
        throw Error(std::string("a model cannot be drawn: its ") + kind + " " + std::to_string(place) + " names a " +
                    target + " that does not exist");
    };
    for (std::size_t i = 0; i < model.parts.size(); ++i)
        if (model.parts[i].mesh >= model.meshes.size()) fail("part", i, "mesh");
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        const Mesh& mesh = model.meshes[i];
        if (mesh.material >= model.materials.size()) fail("mesh", i, "material");
        if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= mesh.vertices.size()) fail("mesh", i, "vertex");
    }
}

void check_size(const Image& image, std::uint32_t limit) {
    const auto fail = [&](const std::string& cause) {
        throw Error("an image of " + std::to_string(image.width) + "x" + std::to_string(image.height) +
                    " cannot be drawn: " + cause);
    };
    if (image.width == 0 || image.height == 0 || std::max(image.width, image.height) > limit)
        fail("a side must be from 1 to " + std::to_string(limit));
    if (image.pixels.size() != std::size_t{4} * image.width * image.height)
        fail("it has " + std::to_string(image.pixels.size()) + " bytes, and needs four a pixel");
}

/// A picture with soft edges only is cut out, which needs no sorting. One with much that is half clear is blended.
std::uint32_t transparency_of(const Image& image) {
    std::size_t solid = 0, partial = 0, holes = 0;
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        const std::uint8_t alpha = image.pixels[i];
        solid += alpha >= 250;
        partial += alpha > 5 && alpha < 250;
        holes += alpha < 128;
    }
    if (partial * 8 > solid) return variant::translucent;
    return holes > 0 ? variant::cut_out : 0;
}

/// Each sRGB colour times its opacity, worked out in linear light.
std::vector<std::uint8_t> premultiplied(std::vector<std::uint8_t> pixels) {
    static const auto products = [] {
        std::array<std::array<std::uint8_t, 256>, 256> table{};
        for (int level = 0; level < 256; ++level) {
            const double linear = srgb_to_linear(level / 255.0);
            for (int opacity = 0; opacity < 256; ++opacity)
                table[opacity][level] = linear_to_srgb8(linear * opacity / 255);
        }
        return table;
    }();
    for (std::size_t i = 0; i < pixels.size(); i += 4)
        for (std::size_t channel = i; channel < i + 3; ++channel)
            pixels[channel] = products[pixels[i + 3]][pixels[channel]];
    return pixels;
}

constexpr std::array<std::uint8_t, 4> white_texel{255, 255, 255, 255};

} // namespace

GpuAssets::GpuAssets(const Device& device, Transfers& transfers, float anisotropy)
    : device_(device),
      transfers_(transfers),
      anisotropy_(device.features().samplerAnisotropy
                      ? std::min(anisotropy, device.properties().limits.maxSamplerAnisotropy)
                      : 1),
      white_(transfers.upload({1, 1}, VK_FORMAT_R8G8B8A8_UNORM, 1, white_texel)) {}

void GpuAssets::sweep() {
    const auto sweep_one = [&](auto& held, auto member) {
        for (auto entry = held.begin(); entry != held.end();) {
            if (entry->second.source.expired()) {
                transfers_.retire(std::move(entry->second.*member));
                entry = held.erase(entry);
            } else {
                ++entry;
            }
        }
    };
    sweep_one(models_, &GpuModel::buffer);
    for (Images& images : images_) sweep_one(images, &HeldImage::image);
}

std::size_t GpuAssets::images_held() const {
    std::size_t count = 0;
    for (const Images& images : images_) count += images.size();
    return count;
}

const GpuModel& GpuAssets::model(const std::shared_ptr<const Model>& model) {
    if (const auto found = models_.find(model.get()); found != models_.end()) return found->second;
    check_indices(*model);

    GpuModel copy{.source = model};
    for (const Material& original : model->materials) copy.materials.push_back(material(original));
    std::vector<std::span<const std::byte>> pieces;
    VkDeviceSize size = 0;
    const auto append = [&](const auto& items) {
        return std::exchange(size, size + pieces.emplace_back(std::as_bytes(std::span(items))).size());
    };
    for (const Mesh& mesh : model->meshes)
        copy.meshes.push_back({.topology = mesh.topology,
                               .vertex_offset = append(mesh.vertices),
                               .index_offset = append(mesh.indices),
                               .index_count = count_of(mesh.indices),
                               .material = mesh.material,
                               .bounds = mesh.bounds});
    for (const Model::Part& part : model->parts) copy.meshes[part.mesh].parts.push_back(part.matrix);
    std::erase_if(copy.meshes, [](const GpuMesh& mesh) { return mesh.parts.empty() || mesh.index_count == 0; });

    copy.buffer = transfers_.upload(pieces);
    for (GpuMesh& mesh : copy.meshes) mesh.buffer = copy.buffer;
    return models_.emplace(model.get(), std::move(copy)).first->second;
}

const GpuAssets::HeldImage& GpuAssets::image(const std::shared_ptr<const Image>& image, Texels texels) {
    Images& held = images_.at(std::to_underlying(texels));
    if (const auto found = held.find(image.get()); found != held.end()) return found->second;
    check_size(*image, device_.properties().limits.maxImageDimension2D);
    const std::uint32_t levels =
        texels == Texels::PremultipliedWithoutLevels ? 1 : std::bit_width(std::max(image->width, image->height));
    const VkFormat format = texels == Texels::Data ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R8G8B8A8_SRGB;
    std::vector<std::uint8_t> changed;
    if (texels != Texels::Color && texels != Texels::Data) changed = premultiplied(image->pixels);
    HeldImage copy{
        image,
        transfers_.upload({image->width, image->height}, format, levels, changed.empty() ? image->pixels : changed),
        texels == Texels::Color ? transparency_of(*image) : 0};
    return held.emplace(image.get(), std::move(copy)).first->second;
}

VkSampler GpuAssets::sampler(const Texture& texture) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const auto u = std::to_underlying(texture.wrap_u), v = std::to_underlying(texture.wrap_v);
    Sampler& sampler = samplers_.at((u * modes.size() + v) * 2 + (texture.nearest ? 1 : 0));
    if (!sampler)
        sampler = Sampler::make(device_, vkCreateSampler,
                                {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = texture.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                 .addressModeU = modes.at(u),
                                 .addressModeV = modes.at(v),
                                 // Some devices blur magnified texels when it is on.
                                 .anisotropyEnable = anisotropy_ > 1 && !texture.nearest,
                                 .maxAnisotropy = anisotropy_,
                                 .maxLod = VK_LOD_CLAMP_NONE},
                                "make a sampler");
    return sampler;
}

VkSampler GpuAssets::flat_sampler(bool nearest, bool repeats) {
    Sampler& sampler = flat_samplers_.at((nearest ? 1 : 0) + (repeats ? 2 : 0));
    const VkFilter filter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerAddressMode mode = repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    if (!sampler)
        sampler = Sampler::make(device_, vkCreateSampler,
                                {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = filter,
                                 .minFilter = filter,
                                 .mipmapMode = nearest ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                 .addressModeU = mode,
                                 .addressModeV = mode,
                                 .maxLod = nearest ? 0 : VK_LOD_CLAMP_NONE},
                                "make a sampler");
    return sampler;
}

GpuMaterial GpuAssets::plain_material() {
    GpuMaterial plain;
    plain.maps.fill({sampler({}), white_.view(), use::sampled.layout});
    return plain;
}

GpuMaterial GpuAssets::material(const Material& material) {
    GpuMaterial copy = plain_material();
    copy.constants = {material.base_color, material.emissive,     material.alpha_cutoff,      material.metallic,
                      material.roughness,  material.normal_scale, material.occlusion_strength};
    copy.double_sided = material.double_sided;
    if (!material.unlit) copy.variant |= variant::lit;
    if (material.alpha == Material::Alpha::Mask) copy.variant |= variant::cut_out;
    if (material.alpha == Material::Alpha::Blend) copy.variant |= variant::translucent;

    const std::array textures{&material.base_color_texture, &material.metallic_roughness_texture,
                              &material.normal_texture, &material.occlusion_texture, &material.emissive_texture};
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const Texture& texture = *textures[i];
        if (!texture.image) continue;
        const bool srgb = &texture == &material.base_color_texture || &texture == &material.emissive_texture;
        copy.maps[i] = {sampler(texture), image(texture.image, srgb ? Texels::Color : Texels::Data).image.view(),
                        use::sampled.layout};
        copy.variant |= 1U << i;
    }
    return copy;
}

void GpuAssets::retexture(GpuMaterial& material, const std::shared_ptr<const Image>& image) {
    const HeldImage& held = this->image(image, Texels::Color);
    material.maps[0].imageView = held.image.view();
    material.variant |= variant::base_color_map;
    if (!(material.variant & (variant::cut_out | variant::translucent))) material.variant |= held.transparency;
}

} // namespace orrery::render
