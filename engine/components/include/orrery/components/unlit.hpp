#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Keeps the 2D lights off what the entity draws.
struct Unlit {
    static void describe(reflect::Describe<Unlit>& type);
};

} // namespace orrery
