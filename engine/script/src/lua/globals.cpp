#include "globals.hpp"

#include "libraries.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::scripting::lua {
namespace {

void lock(lua_State* thread) {
    lua_pushboolean(thread, 0);
    lua_setfield(thread, -2, "__metatable");
}

/// Replaces the value on top with a metatable that reads from it, and perhaps writes new keys to it.
void make_metatable(lua_State* thread, bool writes) {
    lua_createtable(thread, 0, 3);
    lua_insert(thread, -2);
    if (writes) {
        lua_pushvalue(thread, -1);
        lua_setfield(thread, -3, "__newindex");
    }
    lua_setfield(thread, -2, "__index");
    lock(thread);
}

/// Pushes a copy of the table on top, and of the tables in it.
void copy_tables(lua_State* thread) {
    const int from = lua_gettop(thread);
    luaL_checkstack(thread, 6, nullptr);
    lua_newtable(thread);
    for (lua_pushnil(thread); lua_next(thread, from) != 0; lua_settop(thread, from + 2)) {
        if (lua_istable(thread, -1)) copy_tables(thread);
        lua_pushvalue(thread, from + 2);
        lua_insert(thread, -2);
        lua_rawset(thread, from + 1);
    }
    if (lua_getmetatable(thread, from)) lua_setmetatable(thread, from + 1);
}

// Its upvalues are the namespace's table and its name.
int refuse_unknown_command(lua_State* thread) {
    if (lua_type(thread, 2) != LUA_TSTRING) return 0;
    std::array<char, 200> advice{};
    {
        std::vector<std::string_view> names;
        for (lua_pushnil(thread); lua_next(thread, lua_upvalueindex(1)) != 0; lua_pop(thread, 1))
            names.push_back(text_at(thread, -2));
        std::ranges::sort(names);
        reflect::suggestion(text_at(thread, 2), names).copy(advice.data(), advice.size() - 1);
    }
    return luaL_error(thread, "there is no command %s.%s%s", lua_tostring(thread, lua_upvalueindex(2)),
                      lua_tostring(thread, 2), advice.data());
}

} // namespace

Globals::Globals(lua_State* state) {
    open_libraries(state);
    const int all = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, all) != 0; lua_pop(state, 1)) {
        if (!lua_istable(state, -1)) continue;
        libraries_.emplace(text_at(state, -2));
        lua_newtable(state);
        make_metatable(state, true);
        lua_setmetatable(state, -2);
    }
    lua_pushliteral(state, "");
    lua_getmetatable(state, -1);
    lock(state);
    lua_settop(state, all);
    originals_ = luaL_ref(state, LUA_REGISTRYINDEX);
    lua_newtable(state);
    shared_ = luaL_ref(state, LUA_REGISTRYINDEX);
}

void Globals::add(lua_State* thread, const char* name) const {
    lua_rawgeti(thread, LUA_REGISTRYINDEX, originals_);
    lua_insert(thread, -2);
    lua_setfield(thread, -2, name);
    lua_pop(thread, 1);
}

void Globals::add(lua_State* thread, const char* space, const char* name) {
    libraries_.emplace(space);
    const int value = lua_gettop(thread);
    lua_rawgeti(thread, LUA_REGISTRYINDEX, originals_);
    if (lua_getfield(thread, -1, space) != LUA_TTABLE) {
        lua_newtable(thread);
        lua_newtable(thread); // what scripts add
        lua_pushvalue(thread, -2);
        lua_pushstring(thread, space);
        lua_pushcclosure(thread, refuse_unknown_command, 2);
        make_metatable(thread, false);
        lua_setmetatable(thread, -2);
        make_metatable(thread, true);
        lua_setmetatable(thread, -2);
        lua_pushvalue(thread, -1);
        add(thread, space);
    }
    lua_pushstring(thread, name);
    lua_pushvalue(thread, value);
    lua_rawset(thread, -3);
    lua_settop(thread, value - 1);
}

void Globals::push_copy(lua_State* thread) const {
    lua_rawgeti(thread, LUA_REGISTRYINDEX, originals_);
    copy_tables(thread);
    lua_remove(thread, -2);
    lua_rawgeti(thread, LUA_REGISTRYINDEX, shared_);
    lua_setfield(thread, -2, "_G");
    lua_rawgeti(thread, LUA_REGISTRYINDEX, shared_);
    make_metatable(thread, true);
    lua_setmetatable(thread, -2);
}

void Globals::make_script_metatable(lua_State* thread) {
    make_metatable(thread, false);
}

void Globals::clear_shared(lua_State* thread) const {
    lua_rawgeti(thread, LUA_REGISTRYINDEX, shared_);
    for (lua_pushnil(thread); lua_next(thread, -2) != 0;) {
        lua_copy(thread, -2, -1);
        lua_pushnil(thread);
        lua_rawset(thread, -4);
    }
    lua_pop(thread, 1);
}

} // namespace orrery::scripting::lua
