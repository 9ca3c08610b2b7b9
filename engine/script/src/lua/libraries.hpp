// Lua's libraries as scripts get them: with nothing of the machine in them, and with their work counted.
#pragma once

#include "machine.hpp"

namespace orrery::scripting::lua {

/// Pushes a table of the global functions and the libraries.
void open_libraries(lua_State* thread);

// These replace functions in the library on top of the stack.

/// `next` and `pairs`, which go in the order of the keys.
void set_ordered_traversal(lua_State* thread);
/// `find`, `match`, `gmatch` and `gsub`, which count their steps.
void set_pattern_functions(lua_State* thread);
/// Those that may loop for long, and `sort`, whose own pivot is random.
void set_table_functions(lua_State* thread);

/// Puts `function` under `name`, with what was there as its upvalue.
inline void replace(lua_State* thread, const char* name, lua_CFunction function) {
    lua_getfield(thread, -1, name);
    lua_pushcclosure(thread, function, 1);
    lua_setfield(thread, -2, name);
}

/// From such a function, runs the one that it replaced.
inline int call_replaced(lua_State* thread) {
    return lua_tocfunction(thread, lua_upvalueindex(1))(thread);
}

} // namespace orrery::scripting::lua
