// Lua's own order of keys follows addresses and the history of a table. This one is numbers, then texts, each rising,
// then false and true, then objects by age.
#include "libraries.hpp"

#include <algorithm>
#include <bit>

namespace orrery::scripting::lua {
namespace {

struct Key {
    int rank = 0;
    /// Holds every whole number of 64 bits.
    long double number = 0;
    std::string_view text;
    lua_Integer place = 0;

    bool operator<(const Key& other) const {
        if (rank != other.rank) return rank < other.rank;
        return rank == 1 ? text < other.text : number < other.number;
    }
};

Key key_at(lua_State* thread, int index) {
    switch (lua_type(thread, index)) {
    case LUA_TNUMBER:
        if (lua_isinteger(thread, index)) return {0, static_cast<long double>(lua_tointeger(thread, index))};
        return {0, lua_tonumber(thread, index)};
    case LUA_TSTRING: return {1, 0, text_at(thread, index)};
    case LUA_TBOOLEAN: return {2, static_cast<long double>(lua_toboolean(thread, index))};
    default: return {3, static_cast<long double>(Machine::serial(thread, lua_absindex(thread, index)))};
    }
}

/// Pushes a list of the keys of the table at 1, in order.
void push_keys(lua_State* thread) {
    lua_createtable(thread, 8, 0);
    const int found = lua_gettop(thread);
    lua_Integer count = 0;
    std::uint64_t cost = 0;
    bool is_list = true;
    for (lua_pushnil(thread); lua_next(thread, 1) != 0;) {
        lua_copy(thread, -2, -1);
        ++count;
        cost += 2 + (lua_type(thread, -1) == LUA_TSTRING ? lua_rawlen(thread, -1) / 64 : 0);
        is_list = is_list && lua_isinteger(thread, -1) && lua_tointeger(thread, -1) == count;
        lua_rawseti(thread, found, count);
    }
    const auto size = static_cast<std::size_t>(count);
    // Whether the keys came in order is an accident of Lua's, so the price must not depend on it.
    charge(thread, cost * (1 + std::bit_width(size) / 4));
    if (is_list || count == 1) return;

    // In Lua's memory, so that an error frees it.
    Key* const keys = static_cast<Key*>(lua_newuserdatauv(thread, size * sizeof(Key), 0));
    for (lua_Integer place = 1; place <= count; ++place) {
        lua_rawgeti(thread, found, place);
        std::construct_at(keys + place - 1, key_at(thread, -1))->place = place;
        lua_pop(thread, 1);
    }
    std::sort(keys, keys + size);
    for (lua_Integer place = 1; place <= count; ++place) {
        // Follows each cycle of the permutation once.
        lua_rawgeti(thread, found, place);
        lua_Integer to = place;
        for (lua_Integer from = 0; (from = std::exchange(keys[to - 1].place, to)) != place; to = from) {
            lua_rawgeti(thread, found, from);
            lua_rawseti(thread, found, to);
        }
        lua_rawseti(thread, found, to);
    }
    lua_pop(thread, 1);
}

/// Pushes the first of the keys after `place` that still has a value, and that. Returns its place, or 0 for none.
lua_Integer push_entry_after(lua_State* thread, int table, int keys, lua_Integer place) {
    while (lua_rawgeti(thread, keys, ++place) != LUA_TNIL) {
        lua_pushvalue(thread, -1);
        if (lua_rawget(thread, table) != LUA_TNIL) return place;
        lua_pop(thread, 2);
        charge(thread, 1);
    }
    return 0;
}

int step(lua_State* thread) {
    const lua_Integer place =
        push_entry_after(thread, lua_upvalueindex(1), lua_upvalueindex(2), lua_tointeger(thread, lua_upvalueindex(3)));
    if (place == 0) return 1;
    lua_pushinteger(thread, place);
    lua_replace(thread, lua_upvalueindex(3));
    return 2;
}

int pairs(lua_State* thread) {
    if (luaL_getmetafield(thread, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(thread, 1);
        lua_call(thread, 1, 4);
        return 4;
    }
    luaL_checktype(thread, 1, LUA_TTABLE);
    lua_settop(thread, 1);
    lua_pushvalue(thread, 1);
    push_keys(thread);
    lua_pushinteger(thread, 0);
    lua_pushcclosure(thread, step, 3);
    lua_pushvalue(thread, 1);
    lua_pushnil(thread);
    return 3;
}

int push_first_entry(lua_State* thread) {
    Key least;
    std::uint64_t cost = 0;
    for (lua_pushnil(thread); lua_next(thread, 1) != 0;) {
        lua_pop(thread, 1);
        const Key key = key_at(thread, -1);
        if (cost == 0 || key < least) {
            least = key;
            lua_copy(thread, -1, 2);
        }
        cost += 1 + key.text.size() / 64;
    }
    charge(thread, cost);
    if (cost == 0) return 1;
    lua_pushvalue(thread, 2);
    lua_rawget(thread, 1);
    return 2;
}

// The upvalue keeps the keys of each table that is being gone through.
int next(lua_State* thread) {
    luaL_checktype(thread, 1, LUA_TTABLE);
    lua_settop(thread, 2);
    const int lists = lua_upvalueindex(1);
    const auto keep = [&](int index) {
        lua_pushvalue(thread, 1);
        index == 0 ? lua_pushnil(thread) : lua_pushvalue(thread, index);
        lua_rawset(thread, lists);
    };
    if (lua_isnil(thread, 2)) {
        keep(0);
        return push_first_entry(thread);
    }
    lua_pushvalue(thread, 1);
    if (lua_rawget(thread, lists) == LUA_TNIL) {
        lua_pop(thread, 1);
        push_keys(thread);
        keep(3);
    }
    const Key given = key_at(thread, 2);
    lua_Integer place = 0;
    for (auto end = static_cast<lua_Integer>(lua_rawlen(thread, 3)); place < end; lua_pop(thread, 1)) {
        const lua_Integer middle = (place + end) / 2;
        lua_rawgeti(thread, 3, middle + 1);
        if (given < key_at(thread, -1))
            end = middle;
        else
            place = middle + 1;
    }
    charge(thread, 20 + given.text.size() / 4);
    if (push_entry_after(thread, 1, 3, place) != 0) return 2;
    keep(0);
    return 1;
}

} // namespace

void set_ordered_traversal(lua_State* thread) {
    replace(thread, "pairs", pairs);

    lua_newtable(thread);
    lua_newtable(thread);
    lua_pushliteral(thread, "k");
    lua_setfield(thread, -2, "__mode");
    lua_setmetatable(thread, -2);
    lua_pushcclosure(thread, next, 1);
    lua_setfield(thread, -2, "next");
}

} // namespace orrery::scripting::lua
