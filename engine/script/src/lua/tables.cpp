#include "libraries.hpp"

#include <bit>

namespace orrery::scripting::lua {
namespace {

void charge_range(lua_State* thread, lua_Integer first, lua_Integer last) {
    if (first < last) charge(thread, static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first));
}

// The length is asked for once, since __len may answer otherwise the second time.
lua_Integer length(lua_State* thread) {
    luaL_checktype(thread, 1, LUA_TTABLE);
    const lua_Integer count = luaL_len(thread, 1);
    luaL_argcheck(thread, count >= 0 && count < LUA_MAXINTEGER, 1, "its length is out of range");
    return count;
}

/// For `concat` and `unpack`, whose range is at `first` and the next argument.
template <int first>
int over_range(lua_State* thread) {
    lua_settop(thread, first + 1);
    if (lua_isnil(thread, first + 1)) {
        lua_pushinteger(thread, length(thread));
        lua_replace(thread, first + 1);
    }
    charge_range(thread, luaL_optinteger(thread, first, 1), luaL_checkinteger(thread, first + 1));
    return call_replaced(thread);
}

int move(lua_State* thread) {
    charge_range(thread, luaL_checkinteger(thread, 2), luaL_checkinteger(thread, 3));
    return call_replaced(thread);
}

void copy_item(lua_State* thread, int from_table, lua_Integer from, int to_table, lua_Integer to) {
    lua_geti(thread, from_table, from);
    lua_seti(thread, to_table, to);
}

int insert(lua_State* thread) {
    const lua_Integer end = length(thread) + 1;
    const int count = lua_gettop(thread);
    if (count != 2 && count != 3) return luaL_error(thread, "wrong number of arguments to 'insert'");
    const lua_Integer place = count == 3 ? luaL_checkinteger(thread, 2) : end;
    luaL_argcheck(thread, place >= 1 && place <= end, 2, "position out of bounds");
    charge_range(thread, place, end);
    for (lua_Integer i = end; i > place; --i) copy_item(thread, 1, i - 1, 1, i);
    lua_seti(thread, 1, place);
    return 0;
}

int remove(lua_State* thread) {
    const lua_Integer last = length(thread);
    lua_Integer place = luaL_optinteger(thread, 2, last);
    luaL_argcheck(thread, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
    charge_range(thread, place, last);
    lua_geti(thread, 1, place);
    for (; place < last; ++place) copy_item(thread, 1, place + 1, 1, place);
    lua_pushnil(thread);
    lua_seti(thread, 1, place);
    return 1;
}

/// Whether the value on top goes before the one under it.
bool top_goes_first(lua_State* thread) {
    if (lua_isnil(thread, 2)) {
        if (lua_type(thread, -1) == LUA_TSTRING) charge(thread, lua_rawlen(thread, -1) / 16);
        return lua_compare(thread, -1, -2, LUA_OPLT) != 0;
    }
    lua_pushvalue(thread, 2);
    lua_pushvalue(thread, -2);
    lua_pushvalue(thread, -4);
    lua_call(thread, 2, 1);
    const bool first = lua_toboolean(thread, -1) != 0;
    lua_pop(thread, 1);
    return first;
}

void merge(lua_State* thread, int from, int to, lua_Integer begin, lua_Integer middle, lua_Integer end) {
    lua_Integer left = begin, right = middle;
    for (lua_Integer out = begin; out < end; ++out) {
        bool take_right = left == middle;
        if (!take_right && right < end) {
            lua_rawgeti(thread, from, left);
            lua_rawgeti(thread, from, right);
            take_right = top_goes_first(thread);
            lua_pop(thread, 2);
        }
        copy_item(thread, from, take_right ? right++ : left++, to, out);
    }
}

// Stable, so equal items have one order too.
int sort(lua_State* thread) {
    const lua_Integer count = length(thread);
    if (!lua_isnoneornil(thread, 2)) luaL_checktype(thread, 2, LUA_TFUNCTION);
    luaL_argcheck(thread, count < INT_MAX, 1, "array too big");
    const auto size = static_cast<std::uint64_t>(count);
    charge(thread, 3 * size * std::bit_width(size));
    lua_settop(thread, 2);
    int from = 3, to = 4;
    lua_createtable(thread, static_cast<int>(count), 0);
    lua_createtable(thread, static_cast<int>(count), 0);
    for (lua_Integer i = 1; i <= count; ++i) copy_item(thread, 1, i, from, i);
    for (lua_Integer run = 1; run < count; run *= 2, std::swap(from, to))
        for (lua_Integer begin = 1; begin <= count; begin += 2 * run)
            merge(thread, from, to, begin, std::min(begin + run, count + 1), std::min(begin + 2 * run, count + 1));
    for (lua_Integer i = 1; i <= count; ++i) copy_item(thread, from, i, 1, i);
    return 0;
}

} // namespace

void set_table_functions(lua_State* thread) {
    replace(thread, "concat", over_range<3>);
    replace(thread, "insert", insert);
    replace(thread, "move", move);
    replace(thread, "remove", remove);
    replace(thread, "sort", sort);
    replace(thread, "unpack", over_range<2>);
}

} // namespace orrery::scripting::lua
