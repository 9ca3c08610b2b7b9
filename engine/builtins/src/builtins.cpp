#include <orrery/builtins.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {

void builtins(App& app) {
    app.import(gameplay).import(components_3d);
}

} // namespace orrery
