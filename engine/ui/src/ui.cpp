#include <orrery/ui.hpp>

namespace orrery {

void ui(App&) {}

} // namespace orrery
