#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>

namespace orrery {

/// Members of one team do not hit each other. An entity without a Team is everyone's enemy.
struct Team {
    std::int32_t id = 0;

    static void describe(reflect::Describe<Team>& type);
};

} // namespace orrery
