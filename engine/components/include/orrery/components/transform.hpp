#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// An entity's place in its parent, or in the world if it has none.
struct Transform {
    Vec3 position{0, 0, 0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1, 1, 1};

    /// Scales, then rotates, then moves.
    Mat4 matrix() const;

    static void describe(reflect::Describe<Transform>& type);
};

/// A child's place in the world, which HierarchyTransform keeps. A root has none: its Transform says it all.
struct WorldTransform {
    Mat4 matrix{1};

    Vec3 position() const { return matrix[3]; }

    static void describe(reflect::Describe<WorldTransform>& type);
};

} // namespace orrery
