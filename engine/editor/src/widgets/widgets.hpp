// The small widgets that all panes share. What they take as a string_view is shown as it is, so it may be the user's:
// neither `%` nor `##` means anything.
#pragma once

#include "widgets/colors.hpp"
#include "widgets/icons.hpp"
#include "widgets/mark.hpp"
#include "widgets/scopes.hpp"

#include <functional>
#include <string>

namespace orrery::editor {

/// The icon, a gap and the text.
std::string with_icon(const char* icon, std::string_view text);

/// In the current font.
float text_width(std::string_view text);

void label(std::string_view text, ImU32 tint = color::text);
void bold_label(std::string_view text, ImU32 tint = color::text);
void wrapped_label(std::string_view text, ImU32 tint = color::text);
/// One line that ends in dots if it is wider than `width`, or with 0 than the room left. Then it has a tooltip.
void elided_label(std::string_view text, ImU32 tint = color::text, float width = 0);
/// The title of a section, with a rule after it.
void heading(std::string_view text);
/// A word on a rounded patch of its colour.
void badge(std::string_view text, ImU32 tint);
/// A wrapped message on a patch as wide as the pane.
void banner(const char* icon, std::string_view text, ImU32 tint);
/// What a pane shows when it has nothing to, in the middle of the room left.
void empty_state(const char* icon, std::string_view title, std::string_view hint = {});

/// For the last item, once the mouse has rested on it. With no text there is none.
void tooltip(std::string_view text, std::string_view shortcut = {});

/// A flat square button, lit while `on`. `name` is its id and its mark.
bool icon_button(const char* name, const char* icon, std::string_view tip, bool on = false, ImU32 tint = color::text);
/// `name` is its id and its mark. A `primary` one is in the accent's colour.
bool text_button(const char* name, std::string_view text, bool primary = false, float width = 0);
/// A text field with a lens and a button that clears it, as wide as `width` or with 0 as the room left. `name` is its
/// id and its mark. True when the text changes.
bool search_box(const char* name, std::string& text, const char* hint = "Search", float width = 0);
/// ImGui::Selectable. Its id is from the text, so give rows that may be alike a WithId each.
bool selectable_row(std::string_view text, bool selected = false, ImGuiSelectableFlags flags = 0);
/// A line of a menu, with the mark `menu/TEXT`. The icon may be null.
bool menu_item(const char* icon, std::string_view text, const char* shortcut = nullptr, bool enabled = true,
               bool checked = false);
/// The same for a line that opens another menu. If that is open, add its items and call ImGui::EndMenu.
bool begin_submenu(const char* icon, std::string_view text, bool enabled = true);

/// An upright rule between groups of buttons on one line. It goes on with that line.
void toolbar_gap();
/// Goes on with this line, so that what is `width` wide ends at the right edge.
void align_right(float width);

/// Of so many rows that are equally high, calls `draw` for those in sight, and leaves room for the others.
void for_rows_in_sight(std::size_t count, const std::function<void(std::size_t row)>& draw);

/// Asks for another frame soon. The editor draws only after input, and while something asks.
void keep_drawing();
/// Whether that was called since this last was.
bool take_keep_drawing();

} // namespace orrery::editor
