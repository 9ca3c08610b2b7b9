#include <orrery/particles.hpp>

namespace orrery {

void particles(App&) {}

} // namespace orrery
