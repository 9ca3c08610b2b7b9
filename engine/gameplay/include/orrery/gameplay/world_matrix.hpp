// A child's world matrix in AVX registers, which the compiler does not find by itself.
#pragma once

#include <orrery/components/transform.hpp>

#include <immintrin.h>

#include <cstddef>

namespace orrery {
namespace detail::lanes {

/// Four numbers, in both halves of a register.
inline __m256 twice(const float* four) {
    return _mm256_broadcast_ps(reinterpret_cast<const __m128*>(four));
}

/// Rearranges each half alike.
template <int a, int b, int c>
__m256 pick(__m256 numbers) {
    return _mm256_permute_ps(numbers, a | b << 2 | c << 4);
}

/// Fills the low half with one number of `a`, and the high half with one of `b`.
template <int from_a, int from_b>
__m256 spread(__m256 a, __m256 b) {
    const __m256i indices = _mm256_setr_epi32(from_a, from_a, from_a, from_a, from_b, from_b, from_b, from_b);
    return _mm256_permutevar_ps(_mm256_blend_ps(a, b, 0xF0), indices);
}

} // namespace detail::lanes

/// `parent * local.matrix()`, two columns at a time.
[[gnu::always_inline]] inline Mat4 world_matrix(const Mat4& parent, const Transform& local) {
    static_assert(offsetof(Transform, rotation) == 12 && offsetof(Transform, scale) == 28);
    using namespace detail::lanes;
    constexpr int x = 0, y = 1, z = 2, w = 3;
    const __m256 position = twice(&local.position.x);
    const __m256 q = twice(&local.rotation.x);
    const __m256 w_and_scale = twice(&local.rotation.w); // four from scale.x would pass the end
    const __m256 scale = pick<1, 2, 3>(w_and_scale);

    // The nine numbers of Transform::matrix(), by diagonals, as m[column][row].
    const __m256 squares = q * q;
    const __m256 products = q * pick<y, z, x>(q);
    const __m256 with_w = pick<w, w, w>(q) * pick<z, x, y>(q);
    const __m256 main = (1 - 2 * (pick<y, x, x>(squares) + pick<z, z, y>(squares))) * scale; // m00, m11, m22
    const __m256 lower = 2 * (products + with_w) * scale;                                    // m01, m12, m20
    const __m256 upper = 2 * (products - with_w) * pick<2, 3, 1>(w_and_scale);               // m10, m21, m02

    const __m256 p0 = twice(&parent[0].x), p1 = twice(&parent[1].x), p2 = twice(&parent[2].x);
    const __m256 left =
        p0 * spread<0, 0>(main, upper) + p1 * spread<0, 1>(lower, main) + p2 * spread<2, 1>(upper, lower);
    const __m256 right =
        p0 * spread<2, x>(lower, position) + p1 * spread<1, y>(upper, position) + p2 * spread<2, z>(main, position);
    Mat4 matrix;
    _mm256_storeu_ps(&matrix[0].x, left);
    _mm256_storeu_ps(&matrix[2].x, _mm256_blend_ps(right, right + twice(&parent[3].x), 0xF0));
    return matrix;
}

} // namespace orrery
