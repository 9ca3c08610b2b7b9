#pragma once

#include "machine.hpp"

namespace orrery::scripting::lua {

/// What scripts find by name.
///
/// Each file has its own copy of the functions and the libraries, so one that overwrites them harms no other. What is
/// added to a library is seen by all, and so are the globals that an imported script defines, as Lua's users expect.
class Globals {
public:
    explicit Globals(lua_State* state);

    // These take the value from the top of the stack.

    void add(lua_State* thread, const char* name) const;
    void add(lua_State* thread, const char* space, const char* name) const;

    /// Pushes the metatable for the variables of one file's entities.
    void push_script_metatable(lua_State* thread) const;
    /// Pushes the environment of an imported script.
    void push_import_environment(lua_State* thread) const;
    /// Forgets what imported scripts have defined.
    void clear_shared(lua_State* thread) const;

private:
    void push_copy(lua_State* thread) const;

    // In the registry.
    int originals_ = LUA_NOREF;
    int shared_ = LUA_NOREF;
};

} // namespace orrery::scripting::lua
