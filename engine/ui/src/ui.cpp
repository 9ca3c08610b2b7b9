#include <orrery/app/app.hpp>
#include <orrery/ui.hpp>

namespace orrery {

void ui(App& app) {
    app.import(ui_layout_system).import(ui_pointer_system).import(ui_focus_system).import(ui_buttons_system);
    app.import(ui_sync_system);
}

} // namespace orrery
