// XML as a Value: an element is an object, whose members are its attributes, its children and its text.
#pragma once

#include <orrery/reflect/value.hpp>

namespace orrery::fuzz {

inline constexpr std::string_view xml_text_key = "#text";

/// Null if it is damaged.
reflect::Value from_xml(std::string_view text);
/// Of any Value. The result need not be well formed.
std::string to_xml(const reflect::Value& document);

} // namespace orrery::fuzz
