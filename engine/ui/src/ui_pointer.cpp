#include <orrery/app/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/ecs/events.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ecs/sub_world.hpp>
#include <orrery/ui.hpp>

namespace orrery {
namespace {

void point(Res<const Input> input, Res<const UiLayout> layout, OptionalRes<const Debug> debug,
           SubWorld<const UiButton> buttons, Res<UiState> state, Publish<UiClick> click) {
    // Losing the window's focus releases the mouse too, and that must be no click.
    const bool has_pointer = input->focused() && !(debug && debug->cursor_locked);
    const Offset mouse = input->mouse_position();
    const UiBox* const top = has_pointer ? layout->at({mouse.x, mouse.y}) : nullptr;
    const UiButton* const button = top && top->button ? buttons.try_get<const UiButton>(top->button) : nullptr;
    const Entity target = button && !button->disabled ? top->button : Entity();

    const auto let_go = [&] {
        if (std::exchange(state->held_by_pointer, {}) == target && target) click({target});
    };
    // One frame can hold the end of one press, and the whole of another.
    if (input->released(Key::MouseLeft)) let_go();
    if (input->pressed(Key::MouseLeft)) {
        state->held_by_pointer = target;
        state->focused = {};
    }
    if (!input->down(Key::MouseLeft)) let_go();

    state->under_pointer = top ? top->entity : Entity();
    state->hovered = !state->held_by_pointer || state->held_by_pointer == target ? target : Entity();
}

} // namespace

void ui_pointer_system(App& app) {
    app.import(input).import(ui_layout_system);
    app.system<point>("UiPointer").phase(PostLoad);
}

} // namespace orrery
