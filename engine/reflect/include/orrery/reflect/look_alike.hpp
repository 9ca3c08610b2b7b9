// Telling people what they cannot see in a text. These only explain a refusal: nothing is ever matched by them.
#pragma once

#include <string>
#include <string_view>

namespace orrery::reflect {

/// `a no-break space (U+00A0)`, for the first character that word processors and web pages put in the place of one of
/// ASCII, or the first byte that is not UTF-8. Empty if there is none.
std::string first_impostor(std::string_view text);

/// `differs in upper and lower case` or `has its accents encoded in another way`, if that is all that sets two names
/// apart. Otherwise empty.
std::string_view slight_difference(std::string_view a, std::string_view b);

/// Is the same for any two names that have only a slight_difference, so that candidates can be looked up.
std::string likeness(std::string_view name);

} // namespace orrery::reflect
