#include <orrery/view_2d.hpp>

namespace orrery {

void text_sync_system(App&) {}

} // namespace orrery
