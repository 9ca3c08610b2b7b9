#pragma once

#include "machine.hpp"

namespace orrery::scripting::lua {

/// A copy of a table, whose keys come in order. It runs no metamethod and never raises, but throws an Error for what is
/// not plain data, is too deep, or takes more than `room` bytes, which it reduces.
reflect::Value copy_table(lua_State* thread, int index, std::uint64_t& room);

void push_data(lua_State* thread, const reflect::Value& value);

inline void push(lua_State* thread, const ScriptValue& value) {
    using Kind = ScriptValue::Kind;
    if (value.kind() == Kind::Real) return lua_pushnumber(thread, value.number());
    if (value.kind() == Kind::Integer) return lua_pushinteger(thread, value.integer());
    if (value.kind() == Kind::Bool) return lua_pushboolean(thread, value.boolean());
    if (value.kind() == Kind::Text) return push_text(thread, value.text());
    if (value.kind() == Kind::Data) return push_data(thread, value.data());
    lua_pushnil(thread);
}

} // namespace orrery::scripting::lua
