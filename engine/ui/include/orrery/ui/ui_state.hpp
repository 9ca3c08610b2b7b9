#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// The resource `ui`: what the player is doing with the UI, as of this frame's PostLoad. Any entity here may be null.
struct UiState {
    /// The topmost element that stops the pointer where it is.
    Entity under_pointer{};
    /// The button that a press of the mouse would now go to.
    Entity hovered{};
    /// The buttons on which a press began that has not ended.
    Entity held_by_pointer{};
    Entity held_by_key{};
    /// The button that keys go to. Set it to move the focus.
    Entity focused{};

    /// Whether the mouse is the UI's, so that the game should not act on it: it is over the UI, or holds a button.
    bool pointer_over_ui() const { return under_pointer || held_by_pointer; }

    static void describe(reflect::Describe<UiState>& type);
};

} // namespace orrery
