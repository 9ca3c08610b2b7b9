#pragma once

#include "machine.hpp"

#include <utility>

namespace orrery::scripting::lua {

/// Keeps a value alive.
class Reference {
public:
    /// Takes it from the top of the stack.
    Reference(const Machine& machine, lua_State* thread)
        : state_(machine.state()), key_(luaL_ref(thread, LUA_REGISTRYINDEX)) {}
    Reference(Reference&& other) noexcept : state_(other.state_), key_(std::exchange(other.key_, LUA_NOREF)) {}
    Reference& operator=(Reference&& other) noexcept {
        std::swap(key_, other.key_);
        return *this;
    }
    ~Reference() { luaL_unref(state_, LUA_REGISTRYINDEX, key_); }

    void push(lua_State* thread) const { lua_rawgeti(thread, LUA_REGISTRYINDEX, key_); }

private:
    lua_State* state_;
    int key_;
};

} // namespace orrery::scripting::lua
