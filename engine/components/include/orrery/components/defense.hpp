#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Lets an Attack hit the entity's CollisionShape.
struct Defense {
    float armor = 0;

    static void describe(reflect::Describe<Defense>& type);
};

} // namespace orrery
