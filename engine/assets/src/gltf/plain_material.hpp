#pragma once

#include "source.hpp"

#include <orrery/components/math.hpp>

namespace orrery::gltf {

/// Which texture coordinates a texture reads, and how KHR_texture_transform moves them.
struct Mapping {
    std::size_t set = 0;
    Vec2 offset{0, 0};
    float rotation = 0;
    Vec2 scale{1, 1};

    Vec2 apply(Vec2 uv) const;
    bool operator==(const Mapping&) const = default;
};

/// A metallic-roughness material whose textures share one mapping, since a Vertex has one pair of coordinates.
struct PlainMaterial {
    Value json;
    Mapping mapping;
};

PlainMaterial plain_material(Source& source, const Value& index);

} // namespace orrery::gltf
