#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <glm/geometric.hpp>

namespace orrery {
namespace detail {

// Times zero, a finite number is zero and any other is not a number. Summing these takes no branches.

inline float zero_if_finite(float value) {
    return value * 0;
}
template <glm::length_t N>
float zero_if_finite(const glm::vec<N, float>& value) {
    return glm::dot(value, glm::vec<N, float>(0));
}
inline float zero_if_finite(const Quat& value) {
    return zero_if_finite(Vec4(value.x, value.y, value.z, value.w));
}
inline float zero_if_finite(const Color& value) {
    return zero_if_finite(Vec4(value.r, value.g, value.b, value.a));
}
inline float zero_if_finite(const Mat4& value) {
    return zero_if_finite(value[0] * 0.F + value[1] * 0.F + value[2] * 0.F + value[3] * 0.F);
}

} // namespace detail

/// Whether every number in these floats, vectors, colours and matrices is finite.
template <class... Ts>
bool finite(const Ts&... values) {
    return (detail::zero_if_finite(values) + ...) == 0;
}

} // namespace orrery
