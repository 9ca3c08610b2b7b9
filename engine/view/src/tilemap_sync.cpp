#include <orrery/view_2d.hpp>

namespace orrery {

void tilemap_sync_system(App&) {}

} // namespace orrery
