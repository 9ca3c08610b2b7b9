#include <orrery/view_2d.hpp>

namespace orrery {

void light_sync_2d_system(App&) {}

} // namespace orrery
