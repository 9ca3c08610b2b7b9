#pragma once

#include <orrery/components/math.hpp>

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <optional>

namespace orrery {

/// What a matrix does within the XY plane.
struct PlanePose {
    PlanePose() = default;
    explicit PlanePose(const Mat4& matrix) : axes(Vec2(matrix[0]), Vec2(matrix[1])), origin(matrix[3]) {}

    Vec2 point(Vec2 local) const { return origin + axes * local; }
    bool is_finite() const { return std::isfinite(glm::dot(axes[0] + axes[1] + origin, Vec2(1))); }
    /// Empty if it flattens the plane.
    std::optional<PlanePose> inverse() const {
        PlanePose back;
        back.axes = glm::inverse(axes);
        back.origin = -(back.axes * origin);
        return back.is_finite() ? std::optional(back) : std::nullopt;
    }

    glm::mat2 axes{1};
    Vec2 origin{0, 0};
};

} // namespace orrery
