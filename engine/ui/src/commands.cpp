#include <orrery/app/script_api.hpp>
#include <orrery/ui/commands.hpp>
#include <orrery/ui/ui_button.hpp>

namespace orrery {

void ui_commands(App& app) {
    ScriptApi::of(app).callback("on_click", {}, "Its `ui_button` was clicked, by mouse, keyboard or gamepad.",
                                [](const UiClick& click, Raise<>& raise) { raise(click.button); });
}

} // namespace orrery
