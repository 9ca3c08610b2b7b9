#pragma once

#include "jolt/jolt.hpp"
#include "space.hpp"

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace orrery::physics {

/// Gives Jolt a Figure to collide with others.
///
/// Its own shapes are solids. As slabs in a plane they can be pushed apart along Z, where they cannot go, and many of
/// them make a floor with seams.
JPH::RefConst<JPH::Shape> make_figure_shape(const BodySpec& spec, const Space& space);

/// Once, after Jolt's own types.
void register_figure_shape();

} // namespace orrery::physics
