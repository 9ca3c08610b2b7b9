// Between Contents and the JSON of scene and prefab files.
#pragma once

#include "document/contents.hpp"

#include <expected>

namespace orrery::editor {

/// Fails only if the value has not the outline of such a file. A parent that cannot be found or would close a cycle
/// leaves its child a root, and stays as it was written.
std::expected<Contents, std::string> contents_of(Value file, bool is_prefab);

/// What the file is to say.
Value file_json(const Contents& contents);
/// The same, except that a prefab becomes a scene of its entities.
Value scene_json(const Contents& contents);

} // namespace orrery::editor
