// Comes before any other header of Jolt's, as its own first header must.
#pragma once

#include <orrery/components/math.hpp>

#include <Jolt/Jolt.h>

namespace orrery::physics {

inline JPH::Vec3 to_jolt(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline JPH::Quat to_jolt(Quat q) {
    return {q.x, q.y, q.z, q.w};
}
inline Vec3 from_jolt(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline Quat from_jolt(JPH::Quat q) {
    return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()};
}

} // namespace orrery::physics
