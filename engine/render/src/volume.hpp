// Culling: boxes against the space that a pass can see.
#pragma once

#include <orrery/components/math.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace orrery::render {

struct Box {
    Vec3 centre;
    Vec3 half;

    /// How far it reaches from its centre along an axis.
    float reach(Vec3 axis) const { return glm::dot(half, glm::abs(axis)); }
};

/// The space inside five planes, open at one end. A plane is its inward normal, of length 1, and an offset.
struct Volume {
    std::array<Vec4, 5> planes;

    /// May be true for a box that is just outside a corner. False for one that is not a number.
    bool touches(const Box& box) const {
        return std::ranges::all_of(
            planes, [&](Vec4 plane) { return glm::dot(Vec3(plane), box.centre) + plane.w + box.reach(plane) >= 0; });
    }

    bool touches(Vec3 centre, float radius) const {
        return std::ranges::all_of(planes,
                                   [&](Vec4 plane) { return glm::dot(Vec3(plane), centre) + plane.w + radius >= 0; });
    }
};

} // namespace orrery::render
