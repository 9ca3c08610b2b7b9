// Controls for single values. Each is as wide as it is told, and true in the frames in which it changes its value.
#pragma once

#include <orrery/components/color.hpp>
#include <orrery/reflect/type.hpp>

namespace orrery::editor {

struct NumberStyle {
    reflect::Range range;
    /// What is shown is the value times this.
    double scale = 1;
    /// Follows the number.
    const char* unit = "";
    /// For each pixel of a drag, in what is shown. With 0 it suits the range, or else the number's size.
    double speed = 0;
    /// 0 to 3 for the colour of an axis at its edge.
    int axis = -1;
};

/// Dragged, or clicked and typed in. A narrow range is shown as a bar.
bool number_control(double& number, const NumberStyle& style, float width);
bool integer_control(std::int64_t& number, const NumberStyle& style, float width);
/// A patch that opens a picker in sRGB.
bool color_control(Color& color, float width);
/// `#rrggbb`, with the opacity if that is not full. Empty for a colour that is out of sRGB's range.
std::string hex_of(const Color& color);

/// True only when the typing ends, with Enter, by leaving the field or by saving.
bool settled_text(std::string& text, float width, const char* hint = "");
/// Begins a drop-down list that shows `current`. If it gives true, add the rows and call ImGui::EndCombo.
bool begin_choice(std::string_view current, float width, std::uint32_t tint);
/// A drop-down list of the enum's names.
bool enum_control(const reflect::Type& type, std::string& value, float width);

} // namespace orrery::editor
