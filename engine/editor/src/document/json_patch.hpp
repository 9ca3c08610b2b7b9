#pragma once

#include <orrery/reflect/value.hpp>

namespace orrery::editor {

/// The text, which reads as `before`, changed as little as will make it read as `after`. Comments, spacing and the
/// spelling of what stays are kept, and what is new is laid out like its neighbours. An item of a list is known by its
/// Value::origin, or else by its place. Linear in the text, times the depth of what changed.
std::string patch_json(std::string_view text, const reflect::Value& before, const reflect::Value& after);

} // namespace orrery::editor
