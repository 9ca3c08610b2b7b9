// The screen-space UI. Each system is a module of its own.
#pragma once

#include <orrery/ui/ui_button.hpp>
#include <orrery/ui/ui_element.hpp>
#include <orrery/ui/ui_image.hpp>
#include <orrery/ui/ui_layout.hpp>
#include <orrery/ui/ui_panel.hpp>
#include <orrery/ui/ui_progress_bar.hpp>
#include <orrery/ui/ui_state.hpp>
#include <orrery/ui/ui_text.hpp>

namespace orrery {

class App;

/// All of those below, in their order. Import it before a game's own modules.
void ui(App& app);

/// The components, the resource `ui` and the event `ui_click`.
void ui_components(App& app);
/// `UiLayout`, in PostLoad: works out the UiLayout that input meets.
/// `UiRelayout`, in OnDraw: does so again, so that the picture has the frame's changes.
void ui_layout_system(App& app);
/// `UiPointer`, in PostLoad: finds what is under the mouse, and presses and clicks buttons with it.
void ui_pointer_system(App& app);
/// `UiFocus`, in PostLoad: moves the focus by keyboard and gamepad, and clicks the button that has it.
void ui_focus_system(App& app);
/// `UiButtons`, in PostLoad: brings what each UiButton reports up to date.
void ui_buttons_system(App& app);
/// `UiSync`, in OnDraw: adds the visible elements to the picture.
/// `UiCheck`, before it, warns of each UI component that has no UiElement.
void ui_sync_system(App& app);

} // namespace orrery
