// Where lines may end: the parts of Unicode's line breaking that need no tables or dictionaries.
#pragma once

namespace orrery::render {

/// Whether it ends a paragraph.
bool is_newline(char32_t character);
/// Whether it is a space that a line may end at, and that then takes no room.
bool is_breaking_space(char32_t character);
/// Whether a line may end between the two: after spaces and dashes, and among Chinese and Japanese characters.
bool may_break(char32_t before, char32_t after);

} // namespace orrery::render
