#pragma once

#include <orrery/ecs/entity.hpp>

#include <cstdint>

namespace orrery {

/// An event: the entity's Timer reached its duration, so many times in one frame.
struct TimerFinished {
    Entity entity;
    std::uint32_t times = 1;
};

} // namespace orrery
