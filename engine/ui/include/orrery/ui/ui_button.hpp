#pragma once

#include <orrery/components/color.hpp>
#include <orrery/ecs/entity.hpp>

#include <optional>
#include <string>

namespace orrery {

/// Makes its UiElement a button. A click publishes a UiClick.
struct UiButton {
    std::string label{};
    std::string font_id{};
    float font_size = 16;
    Color label_color{};
    Color color{0.03F, 0.11F, 0.33F, 1};
    /// With none, a lighter and a darker `color`.
    std::optional<Color> hover_color{};
    std::optional<Color> pressed_color{};
    Color focus_color{};
    bool disabled = false;
    bool auto_focus = false;

    // What UiButtons reports. To move the focus, set UiState::focused.
    bool hovered = false;
    bool pressed = false;
    bool focused = false;
    std::uint32_t clicks = 0;
    /// For `auto_focus`: whether the focus could come to it when UiFocus last ran.
    bool was_open = false;

    static void describe(reflect::Describe<UiButton>& type);
};

/// The event of a click, by mouse, keyboard or gamepad. It is published in PostLoad.
struct UiClick {
    Entity button;
};

} // namespace orrery
