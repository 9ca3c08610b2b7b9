// Controls for what is chosen from the project or the scene. Each also takes what is dropped on it.
#pragma once

#include "context.hpp"
#include "editing/asset_files.hpp"

namespace orrery::editor {

const char* icon_of(AssetKind kind);
/// A path to type, and a button that lists the files which a field of that kind takes.
bool asset_control(Context& context, std::string& path, std::string_view field_kind, float width);
/// A searchable list of entities, and a button that selects the chosen one.
bool entity_control(Context& context, Value& reference, float width);

} // namespace orrery::editor
