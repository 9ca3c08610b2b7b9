#include <orrery/view_2d.hpp>

namespace orrery {

void camera_2d_system(App&) {}

} // namespace orrery
