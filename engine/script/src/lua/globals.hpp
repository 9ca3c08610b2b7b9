#pragma once

#include "machine.hpp"
#include "meter.hpp"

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
    void add(lua_State* thread, const char* space, const char* name);

    /// The names of the tables among them.
    const Names& libraries() const { return libraries_; }

    /// Pushes one file's copy, which is an imported script's environment.
    void push_copy(lua_State* thread) const;
    /// Replaces such a copy with the metatable for the variables of that file's entities.
    static void make_script_metatable(lua_State* thread);
    /// Forgets what imported scripts have defined.
    void clear_shared(lua_State* thread) const;

private:
    Names libraries_;
    // In the registry.
    int originals_ = LUA_NOREF;
    int shared_ = LUA_NOREF;
};

} // namespace orrery::scripting::lua
