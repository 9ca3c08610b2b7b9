#include "materials.hpp"

#include <orrery/reflect/text.hpp>

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <cfloat>
#include <format>

namespace orrery::gltf {
namespace {

using ImageHandle = std::shared_ptr<const Image>;

template <class T>
T property(const aiMaterial& material, const char* key, unsigned type, unsigned index, T absent) {
    material.Get(key, type, index, absent);
    return absent;
}

float share(float number) {
    return std::clamp(number, 0.0F, 1.0F);
}

Texture::Wrap wrap_of(int mode) {
    using enum Texture::Wrap;
    return mode == aiTextureMapMode_Clamp ? Clamp : mode == aiTextureMapMode_Mirror ? Mirror : Repeat;
}

class MaterialReader {
public:
    MaterialReader(Source& source, const ImageSource& files) : source_(source), files_(files) {}

    Material read(const aiMaterial& from) {
        const aiColor4D color = property(from, AI_MATKEY_BASE_COLOR, aiColor4D(1));
        const aiColor4D glow = property(from, AI_MATKEY_COLOR_EMISSIVE, aiColor4D(0));
        const float strength = property(from, AI_MATKEY_EMISSIVE_INTENSITY, 1.0F);
        const auto emitted = [&](float level) { return std::clamp(level * strength, 0.0F, FLT_MAX); };
        const std::string alpha = property(from, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
        return {
            .base_color = {share(color.r), share(color.g), share(color.b), share(color.a)},
            .metallic = share(property(from, AI_MATKEY_METALLIC_FACTOR, 1.0F)),
            .roughness = share(property(from, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F)),
            .emissive = {emitted(glow.r), emitted(glow.g), emitted(glow.b)},
            .normal_scale = property(from, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1.0F),
            .occlusion_strength =
                share(property(from, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1.0F)),
            .base_color_texture = texture(from, aiTextureType_BASE_COLOR),
            .metallic_roughness_texture = texture(from, aiTextureType_METALNESS),
            .normal_texture = texture(from, aiTextureType_NORMALS),
            .occlusion_texture = texture(from, aiTextureType_LIGHTMAP),
            .emissive_texture = texture(from, aiTextureType_EMISSIVE),
            .alpha = alpha == "MASK"    ? Material::Alpha::Mask
                     : alpha == "BLEND" ? Material::Alpha::Blend
                                        : Material::Alpha::Opaque,
            .alpha_cutoff = property(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F),
            .double_sided = property(from, AI_MATKEY_TWOSIDED, false),
            .unlit = property(from, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit,
        };
    }

private:
    Texture texture(const aiMaterial& from, aiTextureType type) {
        constexpr int nearest_filter = 9728;
        const aiString uri = property(from, AI_MATKEY_TEXTURE(type, 0), aiString());
        if (uri.length == 0) return {};
        return {.image = image(std::stoul(uri.C_Str())),
                .wrap_u = wrap_of(property(from, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                .wrap_v = wrap_of(property(from, AI_MATKEY_MAPPINGMODE_V(type, 0), 0)),
                .nearest = property(from, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == nearest_filter};
    }

    ImageHandle image(std::size_t index) {
        const auto [known, is_new] = by_index_.try_emplace(index);
        try {
            if (is_new) known->second = load(source_.at("images", index), std::format("images[{}]", index));
        } catch (const Fault& fault) {
            source_.note(fault, Severity::Error);
        }
        return known->second;
    }

    ImageHandle load(const Value& entry, const std::string& place) {
        // A small file can hold a very large image, and a model any number of them.
        if (pixel_bytes_ >= std::size_t{4} << 30)
            throw Fault{place + ": the model's images have reached the limit of 4 GiB of pixels", entry.origin()};
        if (const Value* view = entry.find("bufferView")) return decode(source_.view(*view), entry, place);
        const Value& uri = entry["uri"];
        if (uri.is_null()) throw Fault{place + ": it has no uri or bufferView", entry.origin()};
        if (const auto bytes = source_.embedded(uri, place)) return decode(*bytes, entry, place);

        const std::filesystem::path file = source_.locate(uri, place);
        if (file.empty()) {
            source_.note({place + ": " + source_.missing("image", uri), uri.origin()});
            return nullptr;
        }
        std::error_code ignored;
        ImageHandle& held = by_file_[std::filesystem::canonical(file, ignored)];
        if (held) return held;
        const auto read = files_ ? files_(file) : read_image(file).transform(share_image);
        if (!read) throw Fault{place + ": " + reflect::quote(uri.string()) + ": " + read.error().message, uri.origin()};
        pixel_bytes_ += (*read)->pixels.size();
        return held = *read;
    }

    ImageHandle decode(std::string_view bytes, const Value& entry, const std::string& place) {
        ImageHandle& held = by_bytes_[bytes.data()];
        if (held) return held;
        auto decoded = decode_image(std::as_bytes(std::span(bytes)), place);
        if (!decoded) throw Fault{place + ": " + decoded.error().message, entry.origin()};
        pixel_bytes_ += decoded->pixels.size();
        return held = share_image(std::move(*decoded));
    }

    static ImageHandle share_image(Image image) { return std::make_shared<const Image>(std::move(image)); }

    Source& source_;
    const ImageSource& files_;
    std::map<std::size_t, ImageHandle> by_index_;
    // Many of a model's images may be one.
    std::map<std::filesystem::path, ImageHandle> by_file_;
    std::map<const void*, ImageHandle> by_bytes_;
    std::size_t pixel_bytes_ = 0;
};

} // namespace

std::vector<Material> import_materials(const aiScene& scene, Source& source, const ImageSource& images) {
    MaterialReader reader(source, images);
    std::vector<Material> materials;
    materials.reserve(scene.mNumMaterials);
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
        materials.push_back(reader.read(*material));
    return materials;
}

} // namespace orrery::gltf
