#pragma once

#include <orrery/components/math.hpp>

#include <glm/common.hpp>

#include <cmath>
#include <optional>
#include <utility>

namespace orrery {

/// What a matrix does within the XY plane, in floats or in doubles: where an origin and two axes are in the world.
template <class T>
struct PlanePose {
    using Vec = glm::vec<2, T>;

    Vec origin{0, 0};
    Vec x{1, 0};
    Vec y{0, 1};

    static PlanePose of(const Mat4& matrix) { return {Vec(matrix[3]), Vec(matrix[0]), Vec(matrix[1])}; }

    /// What it multiplies areas by: negative if it mirrors, and 0 if the plane is seen edge on.
    T area() const { return x.x * y.y - x.y * y.x; }
    bool is_finite() const {
        const Vec sum = x + y + origin;
        return std::isfinite(sum.x + sum.y);
    }

    /// For a point, and for a vector, which the origin does not move.
    Vec to_world(Vec point) const { return origin + turn(point); }
    Vec turn(Vec vector) const { return x * vector.x + y * vector.y; }
    /// The reverse of those two. With no area, the result is not finite.
    Vec to_local(Vec point) const { return unturn(point - origin); }
    Vec unturn(Vec vector) const {
        return Vec(vector.x * y.y - vector.y * y.x, x.x * vector.y - x.y * vector.x) / area();
    }
    /// The same as a pose. None if it is not finite.
    std::optional<PlanePose> inverse() const {
        const PlanePose back{to_local({0, 0}), unturn({1, 0}), unturn({0, 1})};
        return back.is_finite() ? std::optional(back) : std::nullopt;
    }

    /// The lowest and the highest local corner around an upright rectangle of the world.
    std::pair<Vec, Vec> local_bounds(Vec min, Vec max) const {
        Vec low = to_local(min), high = low;
        for (const Vec corner : {max, Vec(min.x, max.y), Vec(max.x, min.y)}) {
            low = glm::min(low, to_local(corner));
            high = glm::max(high, to_local(corner));
        }
        return {low, high};
    }
};

} // namespace orrery
