#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <cstdint>

namespace orrery {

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

} // namespace orrery
