#pragma once

#include <orrery/components/text.hpp>

#include <optional>

namespace orrery {

/// Writes in its UiElement. The fields are as in a Text, with sizes in pixels.
struct UiText {
    std::string text{};
    std::string font_id{};
    float font_size = 16;
    Color color{};
    /// With none it is on the left, or in an element of no width as that is anchored.
    std::optional<TextAlign> alignment{};
    /// With none it is in the middle, or in an element of no height as that is anchored.
    std::optional<VerticalAlign> vertical_align{};
    bool wrap = false;
    bool rich = false;
    bool bold = false;
    TextOutline outline{};

    static void describe(reflect::Describe<UiText>& type);
};

} // namespace orrery
