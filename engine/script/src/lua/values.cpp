#include "values.hpp"

#include <algorithm>
#include <format>

namespace orrery::scripting::lua {
namespace {

using reflect::Value;

void take_room(std::uint64_t& room, std::size_t bytes) {
    if (bytes > room) throw Error("the data is larger than the budget of memory");
    room -= bytes;
}

Value copy(lua_State* thread, int index, int depth, std::uint64_t& room);

Value copy_entries(lua_State* thread, int table, int depth, std::uint64_t& room) {
    if (depth == max_data_depth || lua_checkstack(thread, 3) == 0)
        throw Error(std::format("the table is more than {} deep, or holds itself", max_data_depth));
    Value::Members named;
    std::vector<std::pair<lua_Integer, Value>> numbered;
    for (lua_pushnil(thread); lua_next(thread, table) != 0; lua_pop(thread, 1)) {
        Value value = copy(thread, lua_gettop(thread), depth + 1, room);
        if (lua_isinteger(thread, -2)) {
            numbered.emplace_back(lua_tointeger(thread, -2), std::move(value));
        } else if (lua_type(thread, -2) == LUA_TSTRING) {
            take_room(room, text_at(thread, -2).size());
            named.push_back({std::string(text_at(thread, -2)), std::move(value)});
        } else {
            throw Error("a table's keys must be text or whole numbers");
        }
    }

    std::ranges::sort(numbered, {}, &std::pair<lua_Integer, Value>::first);
    if (named.empty() && !numbered.empty() && numbered.front().first == 1 &&
        numbered.back().first == std::ssize(numbered)) {
        Value::List items;
        items.reserve(numbered.size());
        for (auto& [number, value] : numbered) items.push_back(std::move(value));
        return items;
    }
    for (auto& [number, value] : numbered) named.push_back({std::to_string(number), std::move(value)});
    std::ranges::sort(named, {}, &reflect::Member::key);
    if (const auto twice = std::ranges::adjacent_find(named, {}, &reflect::Member::key); twice != named.end())
        throw Error(std::format("the table has the key {} both as a number and as text", twice->key));
    return named;
}

Value copy(lua_State* thread, int index, int depth, std::uint64_t& room) {
    take_room(room, sizeof(reflect::Member));
    switch (lua_type(thread, index)) {
    case LUA_TBOOLEAN: return lua_toboolean(thread, index) != 0;
    case LUA_TNUMBER:
        return lua_isinteger(thread, index) ? Value(lua_tointeger(thread, index)) : Value(lua_tonumber(thread, index));
    case LUA_TSTRING: take_room(room, text_at(thread, index).size()); return text_at(thread, index);
    case LUA_TTABLE: return copy_entries(thread, index, depth, room);
    default: throw Error("expected plain data, found a function or a coroutine");
    }
}

} // namespace

Value copy_table(lua_State* thread, int index, std::uint64_t& room) {
    return copy(thread, index, 0, room);
}

void push_data(lua_State* thread, const Value& value) {
    luaL_checkstack(thread, 3, "the data is too deep");
    if (value.is_list()) {
        lua_createtable(thread, static_cast<int>(value.items().size()), 0);
        lua_Integer number = 0;
        for (const Value& item : value.items()) {
            push(thread, ScriptValue::view(item));
            lua_rawseti(thread, -2, ++number);
        }
        return;
    }
    lua_createtable(thread, 0, static_cast<int>(value.members().size()));
    for (const auto& [key, member] : value.members()) {
        push_text(thread, key);
        push(thread, ScriptValue::view(member));
        lua_rawset(thread, -3);
    }
}

} // namespace orrery::scripting::lua
