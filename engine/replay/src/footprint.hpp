#pragma once

#include "state.hpp"

namespace orrery::replay {

/// About how many bytes it holds. What values share, such as a tilemap's cells, is not counted.
std::size_t footprint(const State& state);

} // namespace orrery::replay
