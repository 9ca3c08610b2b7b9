#pragma once

#include <glm/geometric.hpp>

#include <cmath>
#include <optional>

namespace orrery {

/// The vector at length 1; none if it is zero or not finite. It works in doubles, in which the square of no float
/// overflows or vanishes.
template <glm::length_t N, class T>
std::optional<glm::vec<N, float>> unit_vector(const glm::vec<N, T>& vector) {
    const glm::vec<N, double> wide(vector);
    const double length = glm::length(wide);
    if (!std::isnormal(length)) return std::nullopt;
    return glm::vec<N, float>(wide / length);
}

} // namespace orrery
