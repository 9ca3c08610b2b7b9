#include <orrery/tiles.hpp>

namespace orrery {

void tilemaps(App&) {}

} // namespace orrery
