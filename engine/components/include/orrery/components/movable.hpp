#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// A character that the player walks and jumps with. Its body stays upright.
struct Movable {
    float speed = 5;
    float jump_speed = 5;

    static void describe(reflect::Describe<Movable>& type);
};

} // namespace orrery
