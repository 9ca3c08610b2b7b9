// Reaching into a reflected value by a path such as `position.x`, `frames.2`, `frames[2]` or `clips.walk.fps`.
#pragma once

#include <orrery/app/script_call.hpp>

namespace orrery::scripting {

/// `owner` names the object in errors. An empty path is the whole object. What is absent from an optional, a map or a
/// Value is nil.
ScriptValue read_path(ScriptCall& call, std::string_view owner, const reflect::Type& type, const void* object,
                      std::string_view path);
/// Leaves the object as it was if it throws.
void write_path(ScriptCall& call, std::string_view owner, const reflect::Type& type, void* object,
                std::string_view path, ScriptValue value);

/// ScriptCall::read, for types that may hold components.
void decode(ScriptCall& call, std::string_view what, const reflect::Type& type, void* object, ScriptValue value,
            reflect::Range range = {});

} // namespace orrery::scripting
