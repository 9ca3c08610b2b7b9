// Between a Tilemap as it is in the world, and as its file with a list of changes.
#pragma once

#include <orrery/tiles/tilemap.hpp>

namespace orrery::tiles {

/// Replaces all that a file decides with that of `content`.
void take_content(Tilemap& map, const Tilemap& content);

/// Makes the map's `changes` to its layers. Those that name no layer stay in the list.
void apply_changes(Tilemap& map);

/// The map without what its file has, and with `changes` for the rest. None if they cannot say it all.
std::optional<Tilemap> as_changes(const Tilemap& map);

} // namespace orrery::tiles
