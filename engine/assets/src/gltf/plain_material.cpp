#include "plain_material.hpp"

#include <cmath>
#include <format>

namespace orrery::gltf {
namespace {

float number(const Value& value, float absent) {
    return value.is_number() ? static_cast<float>(value.number()) : absent;
}

Vec2 pair(const Value& value, float absent) {
    return value.is_list() ? Vec2(number(value.items()[0], 0), number(value.items()[1], 0)) : Vec2(absent);
}

Mapping mapping_of(const Value& texture) {
    const Value& transform = texture["extensions"]["KHR_texture_transform"];
    return {whole(transform["texCoord"], whole(texture["texCoord"])), pair(transform["offset"], 0),
            number(transform["rotation"], 0), pair(transform["scale"], 1)};
}

/// The nearest that is not a metal.
Value from_glossiness(const Value& gloss) {
    Value metal = Value::Members{{"metallicFactor", 0}, {"roughnessFactor", 1 - number(gloss["glossinessFactor"], 1)}};
    if (const Value* color = gloss.find("diffuseFactor")) metal.append("baseColorFactor", *color);
    if (const Value* texture = gloss.find("diffuseTexture")) metal.append("baseColorTexture", *texture);
    return metal;
}

} // namespace

// The turn is counter-clockwise as one sees the image, where v goes down.
Vec2 Mapping::apply(Vec2 uv) const {
    uv *= scale;
    const float sin = std::sin(rotation), cos = std::cos(rotation);
    return offset + Vec2(cos * uv.x + sin * uv.y, cos * uv.y - sin * uv.x);
}

PlainMaterial plain_material(Source& source, const Value& index) {
    Value material = source.at("materials", index);
    if (const Value& gloss = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        gloss.is_object() && !material.find("pbrMetallicRoughness"))
        material.append("pbrMetallicRoughness", from_glossiness(gloss));

    // The texture that shows most comes first, and decides.
    std::optional<Mapping> shared;
    Value* const metal = material.find("pbrMetallicRoughness");
    for (const auto& [owner, key] : {std::pair(metal, "baseColorTexture"),
                                     {&material, "emissiveTexture"},
                                     {&material, "normalTexture"},
                                     {metal, "metallicRoughnessTexture"},
                                     {&material, "occlusionTexture"}}) {
        Value* const texture = owner ? owner->find(key) : nullptr;
        if (!texture) continue;
        if (!shared) shared = mapping_of(*texture);
        if (mapping_of(*texture) == *shared) continue;
        source.note({std::format("materials[{}]: its {} has texture coordinates of its own, and is left out",
                                 whole(index), key),
                     texture->origin()});
        *texture = {};
    }
    const auto left_out = [](const reflect::Member& member) { return member.value.is_null(); };
    if (metal) std::erase_if(metal->members(), left_out);
    std::erase_if(material.members(), left_out);
    return {std::move(material), shared.value_or(Mapping())};
}

} // namespace orrery::gltf
