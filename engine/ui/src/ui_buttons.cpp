#include <orrery/app/app.hpp>
#include <orrery/ecs/events.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ecs/sub_world.hpp>
#include <orrery/ui.hpp>

namespace orrery {
namespace {

// It writes only those that change, so that change tracking reports no others.
void report(Query<Entity, const UiButton> buttons, SubWorld<UiButton> written, Res<const UiState> state,
            Events<UiClick> clicks) {
    for (const auto [entity, button] : buttons) {
        const bool hovered = entity == state->hovered, focused = entity == state->focused;
        const bool pressed = (hovered && entity == state->held_by_pointer) || entity == state->held_by_key;
        if (hovered == button.hovered && pressed == button.pressed && focused == button.focused) continue;
        UiButton& changed = written.get<UiButton>(entity);
        changed.hovered = hovered;
        changed.pressed = pressed;
        changed.focused = focused;
    }
    for (const UiClick& click : clicks)
        if (UiButton* const button = written.try_get<UiButton>(click.button)) ++button->clicks;
}

} // namespace

void ui_buttons_system(App& app) {
    app.import(ui_components);
    app.system<report>("UiButtons").phase(PostLoad);
}

} // namespace orrery
