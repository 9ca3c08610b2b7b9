#pragma once

#include "state.hpp"

namespace orrery::replay {

/// About how many bytes it holds. What values share, such as a tilemap's cells, is not counted.
std::size_t footprint(const State& state);
/// The same for one object.
std::size_t footprint(const reflect::Type& type, const void* object);

} // namespace orrery::replay
