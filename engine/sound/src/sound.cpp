#include <orrery/sound.hpp>

namespace orrery {

void sound(App&) {}

} // namespace orrery
