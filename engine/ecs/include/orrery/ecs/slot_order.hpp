#pragma once

#include <cstddef>

namespace orrery {

class Store;

/// Has the next so many spawns take rising slots, as they do in a new world; freed slots otherwise come back last
/// first. Call it only where Store::spawn may be called. It sorts up to `count` free slots.
void order_next_slots(Store& store, std::size_t count);

} // namespace orrery
