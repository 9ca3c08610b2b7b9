#include "libraries.hpp"

#include <bit>

namespace orrery::scripting::lua {
namespace {

constexpr std::uint64_t cost_of_coroutine = 100;

bool is_object(lua_State* thread, int index) {
    const int type = lua_type(thread, index);
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
}

/// As luaL_tolstring, but with no address.
void push_shown(lua_State* thread, int index) {
    const int top = lua_gettop(thread);
    const bool has_own = luaL_getmetafield(thread, index, "__tostring") != LUA_TNIL;
    lua_settop(thread, top);
    if (has_own || !is_object(thread, index))
        luaL_tolstring(thread, index, nullptr);
    else
        lua_pushfstring(thread, "%s: %I", luaL_typename(thread, index),
                        static_cast<lua_Integer>(Machine::serial(thread, index)));
}

int to_string(lua_State* thread) {
    luaL_checkany(thread, 1);
    push_shown(thread, 1);
    return 1;
}

int print(lua_State* thread) {
    const int count = lua_gettop(thread);
    luaL_Buffer line;
    luaL_buffinit(thread, &line);
    for (int i = 1; i <= count; ++i) {
        if (i > 1) luaL_addchar(&line, ' ');
        push_shown(thread, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    Machine& machine = Machine::of(thread);
    machine.charge(thread, 0);
    machine.calling = thread;
    machine.host.print(text_at(thread, -1));
    return 0;
}

// Both would show a script when the collector runs.
int set_metatable(lua_State* thread) {
    if (lua_istable(thread, 2)) {
        lua_settop(thread, 2);
        lua_pushliteral(thread, "__gc");
        if (lua_rawget(thread, 2) != LUA_TNIL)
            return luaL_error(thread, "scripts have no __gc: use __close or on_despawn");
        lua_pushliteral(thread, "__mode");
        lua_pushnil(thread);
        lua_rawset(thread, 2);
        lua_settop(thread, 2);
    }
    return call_replaced(thread);
}

/// For a function whose time follows the texts that it is given, and the number of its results.
int by_length(lua_State* thread) {
    std::uint64_t cost = 0;
    for (int i = lua_gettop(thread); i > 0; --i)
        cost += 1 + (lua_type(thread, i) == LUA_TSTRING ? lua_rawlen(thread, i) / 4 : 0);
    charge(thread, cost);
    return call_replaced(thread);
}

int by_results(lua_State* thread) {
    const int results = call_replaced(thread);
    charge(thread, static_cast<std::uint64_t>(results));
    return results;
}

int repeat_text(lua_State* thread) {
    const lua_Integer times = luaL_checkinteger(thread, 2);
    // Any other result takes memory, which is counted.
    if (times > 0 && text_at(thread, 1).empty() && (lua_isnoneornil(thread, 3) || text_at(thread, 3).empty())) {
        lua_pushliteral(thread, "");
        return 1;
    }
    const int results = call_replaced(thread);
    charge(thread, static_cast<std::uint64_t>(std::max(times, lua_Integer{0})) / 2);
    return results;
}

int format(lua_State* thread) {
    const std::string_view pattern = text_at(thread, 1);
    for (std::size_t at = pattern.find('%'); at != std::string_view::npos; at = pattern.find('%', at + 1)) {
        at = pattern.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) break;
        if (pattern[at] == 'p') return luaL_error(thread, "scripts have no addresses, and so no %%p");
    }
    for (int i = lua_gettop(thread); i > 1; --i) {
        if (!is_object(thread, i)) continue;
        push_shown(thread, i);
        lua_replace(thread, i);
    }
    charge(thread, 20 * static_cast<std::uint64_t>(lua_gettop(thread)));
    return by_length(thread);
}

int new_coroutine(lua_State* thread) {
    charge(thread, cost_of_coroutine);
    return call_replaced(thread);
}

int random(lua_State* thread) {
    Host& host = Machine::of(thread).host;
    const int count = lua_gettop(thread);
    if (count > 2) return luaL_error(thread, "wrong number of arguments");
    if (count == 0) {
        lua_pushnumber(thread, static_cast<double>(host.random() >> 11) * 0x1p-53);
        return 1;
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(thread, 1) : 1;
    lua_Integer high = luaL_checkinteger(thread, count);
    if (count == 1 && high == 0) std::tie(low, high) = std::pair(LUA_MININTEGER, LUA_MAXINTEGER);
    luaL_argcheck(thread, low <= high, count, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const std::uint64_t mask = ~std::uint64_t{0} >> std::countl_zero(span | 1);
    std::uint64_t drawn = host.random() & mask;
    while (drawn > span) drawn = host.random() & mask;
    lua_pushinteger(thread, std::bit_cast<lua_Integer>(drawn + static_cast<std::uint64_t>(low)));
    return 1;
}

int random_seed(lua_State* thread) {
    Host& host = Machine::of(thread).host;
    host.reseed(lua_isnoneornil(thread, 1) ? host.random() : std::bit_cast<std::uint64_t>(luaL_checknumber(thread, 1)));
    return 0;
}

void remove(lua_State* thread, std::initializer_list<const char*> names) {
    for (const char* const name : names) {
        lua_pushnil(thread);
        lua_setfield(thread, -2, name);
    }
}

/// Makes each bare C function in the table on top an object, which has a serial number where that has an address.
void make_objects(lua_State* thread) {
    const int table = lua_gettop(thread);
    for (lua_pushnil(thread); lua_next(thread, table) != 0; lua_settop(thread, table + 1)) {
        if (!lua_iscfunction(thread, -1) || lua_getupvalue(thread, -1, 1)) continue;
        lua_pushvalue(thread, -2);
        lua_pushnil(thread);
        lua_pushcclosure(thread, lua_tocfunction(thread, -3), 1);
        lua_rawset(thread, table);
    }
}

void open(lua_State* thread, const char* name, lua_CFunction opener, void (*amend)(lua_State*)) {
    lua_pushcfunction(thread, opener);
    lua_call(thread, 0, 1);
    amend(thread);
    make_objects(thread);
    if (name) lua_setfield(thread, -2, name);
}

} // namespace

void open_libraries(lua_State* thread) {
    open(thread, nullptr, luaopen_base, [](lua_State* state) {
        remove(state, {"_G", "collectgarbage", "dofile", "load", "loadfile", "warn"});
        replace(state, "print", print);
        replace(state, "setmetatable", set_metatable);
        replace(state, "tonumber", by_length);
        replace(state, "tostring", to_string);
        set_ordered_traversal(state);
    });
    open(thread, "coroutine", luaopen_coroutine, [](lua_State* state) {
        for (const char* const name : {"create", "wrap"}) replace(state, name, new_coroutine);
    });
    open(thread, "math", luaopen_math, [](lua_State* state) {
        replace(state, "random", random);
        replace(state, "randomseed", random_seed);
        replace(state, "tointeger", by_length);
    });
    open(thread, "string", luaopen_string, [](lua_State* state) {
        remove(state, {"dump"});
        for (const char* const name : {"lower", "upper", "reverse", "pack", "packsize", "unpack"})
            replace(state, name, by_length);
        replace(state, "byte", by_results);
        replace(state, "format", format);
        replace(state, "rep", repeat_text);
        set_pattern_functions(state);
    });
    open(thread, "table", luaopen_table, set_table_functions);
    open(thread, "utf8", luaopen_utf8, [](lua_State* state) {
        for (const char* const name : {"len", "offset"}) replace(state, name, by_length);
        replace(state, "codepoint", by_results);
    });
}

} // namespace orrery::scripting::lua
