#include <orrery/app/input.hpp>
#include <orrery/builtins.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/view.hpp>

namespace orrery {

void builtins(App& app) {
    app.import(input).import(gameplay).import(view_3d);
}

} // namespace orrery
