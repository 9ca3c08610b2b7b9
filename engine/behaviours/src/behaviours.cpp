#include <orrery/behaviours.hpp>

namespace orrery {

void behaviours(App&) {}

} // namespace orrery
