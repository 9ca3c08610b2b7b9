#include <orrery/view_2d.hpp>

namespace orrery {

void sprite_sync_system(App&) {}

} // namespace orrery
