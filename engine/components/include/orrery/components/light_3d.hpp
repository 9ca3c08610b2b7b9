#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <cstdint>

namespace orrery {

/// Shines from its entity. Angles are in degrees, from the middle of a spot's cone.
struct Light3D {
    enum class Type : std::uint8_t { Directional, Point, Spot };

    Type type = Type::Directional;
    Color color;
    float intensity = 1;
    Vec3 direction{0, -1, 0};
    float radius = 10;
    float inner_angle = 12.5F;
    float outer_angle = 17.5F;

    static void describe(reflect::Describe<Light3D>& type);
};

void describe(reflect::Describe<Light3D::Type>& type);

/// The light that comes from all around, in place of the default. Several add up.
struct AmbientLight3D {
    Color sky_color{0.2F, 0.22F, 0.26F, 1};
    Color ground_color{0.1F, 0.09F, 0.08F, 1};
    float intensity = 1;

    static void describe(reflect::Describe<AmbientLight3D>& type);
};

} // namespace orrery
