// glm's types under the engine's names, known to reflection.
#pragma once

#include <orrery/reflect/type_of.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace orrery {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
/// Constructed as (w, x, y, z), but stored and written as x, y, z, w.
using Quat = glm::quat;
using Mat4 = glm::mat4;

template <glm::length_t N, class T>
struct reflect::Reflect<glm::vec<N, T>> {
    static_assert(sizeof(glm::vec<N, T>) == N * sizeof(T), "Orrery needs glm's packed vectors");
    static Type make() { return packed_type<glm::vec<N, T>, T>(Kind::Vector); }
};

template <>
struct reflect::Reflect<Quat> {
    static_assert(offsetof(Quat, x) == 0, "Orrery needs glm's quaternions stored as x, y, z, w");
    static Type make() {
        Type type = packed_type<Quat, float>(Kind::Quaternion);
        type.lifecycle.construct = [](const Type&, void* place) { ::new (place) Quat(1, 0, 0, 0); };
        return type;
    }
};

/// Sixteen numbers, column by column.
template <>
struct reflect::Reflect<Mat4> {
    static Type make() { return packed_type<Mat4, float>(Kind::Array); }
};

/// The rotation about the fixed X axis, then Y, then Z.
Quat rotation_from_degrees(Vec3 degrees);
/// The reverse, to a ten-thousandth of a degree. Y is within ±90, and at either end X is 0.
Vec3 rotation_to_degrees(Quat rotation);

} // namespace orrery
