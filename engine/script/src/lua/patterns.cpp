#include "libraries.hpp"
#include "matcher.hpp"

namespace orrery::scripting::lua {
namespace {

constexpr std::size_t none = Matcher::none;

/// From 0. It may be past the end.
std::size_t start_at(lua_State* thread, int argument, std::size_t size) {
    const lua_Integer given = luaL_optinteger(thread, argument, 1);
    const lua_Integer place = given < 0 ? given + static_cast<lua_Integer>(size) + 1 : given;
    return static_cast<std::size_t>(std::max(place, lua_Integer{1}) - 1);
}

bool take_anchor(std::string_view& pattern) {
    const bool anchored = pattern.starts_with('^');
    pattern.remove_prefix(anchored ? 1 : 0);
    return anchored;
}

int push_span(lua_State* thread, std::size_t begin, std::size_t end) {
    lua_pushinteger(thread, static_cast<lua_Integer>(begin) + 1);
    lua_pushinteger(thread, static_cast<lua_Integer>(end));
    return 2;
}

int push_failure(lua_State* thread) {
    lua_pushnil(thread);
    return 1;
}

int find_plain(lua_State* thread, std::string_view text, std::string_view wanted, std::size_t at) {
    if (wanted.empty()) return at <= text.size() ? push_span(thread, at, at) : push_failure(thread);
    while (at < text.size()) {
        const std::size_t found = std::min(text.find(wanted[0], at), text.size());
        charge(thread, 1 + (found - at + wanted.size()) / 32);
        if (text.substr(found).starts_with(wanted)) return push_span(thread, found, found + wanted.size());
        at = found + 1;
    }
    return push_failure(thread);
}

template <bool gives_place>
int search(lua_State* thread) {
    const std::string_view text = text_at(thread, 1);
    std::string_view pattern = text_at(thread, 2);
    std::size_t at = start_at(thread, 3, text.size());
    charge(thread, pattern.size() / 4);
    if (gives_place && (lua_toboolean(thread, 4) || pattern.find_first_of("^$*+?.([%-") == none))
        return find_plain(thread, text, pattern, at);

    const bool anchored = take_anchor(pattern);
    for (Matcher matcher(thread, text, pattern); at <= text.size(); ++at) {
        if (const std::size_t end = matcher.match(at); end != none) {
            if (!gives_place) return matcher.push_captures();
            push_span(thread, at, end);
            return 2 + (matcher.capture_count() == 0 ? 0 : matcher.push_captures());
        }
        if (anchored) break;
    }
    return push_failure(thread);
}

// Its upvalues are the text, the pattern, where to go on, and where the last match ended.
int next_match(lua_State* thread) {
    const std::string_view text = text_at(thread, lua_upvalueindex(1));
    Matcher matcher(thread, text, text_at(thread, lua_upvalueindex(2)));
    const auto last = static_cast<std::size_t>(lua_tointeger(thread, lua_upvalueindex(4)));
    for (auto at = static_cast<std::size_t>(lua_tointeger(thread, lua_upvalueindex(3))); at <= text.size(); ++at) {
        const std::size_t end = matcher.match(at);
        if (end == none || end == last) continue;
        lua_pushinteger(thread, static_cast<lua_Integer>(end));
        lua_copy(thread, -1, lua_upvalueindex(3));
        lua_replace(thread, lua_upvalueindex(4));
        return matcher.push_captures();
    }
    return 0;
}

int all_matches(lua_State* thread) {
    const std::size_t start = start_at(thread, 3, text_at(thread, 1).size());
    text_at(thread, 2);
    lua_settop(thread, 2);
    lua_pushinteger(thread, static_cast<lua_Integer>(start));
    lua_pushinteger(thread, -1);
    lua_pushcclosure(thread, next_match, 4);
    return 1;
}

void add_text(luaL_Buffer& out, std::string_view text) {
    luaL_addlstring(&out, text.data(), text.size());
}

void add_template(lua_State* thread, luaL_Buffer& out, const Matcher& matcher, std::string_view matched) {
    std::string_view rest = text_at(thread, 3);
    charge(thread, rest.size());
    for (std::size_t sign = 0; (sign = rest.find('%')) != none; rest.remove_prefix(sign + 2)) {
        add_text(out, rest.substr(0, sign));
        const char kind = sign + 1 < rest.size() ? rest[sign + 1] : '\0';
        if (kind == '%' || kind == '0') {
            add_text(out, kind == '%' ? "%" : matched);
        } else if (kind >= '1' && kind <= '9') {
            matcher.push_capture(kind - '1');
            luaL_addvalue(&out);
        } else {
            luaL_error(thread, "invalid use of '%%' in replacement string");
        }
    }
    add_text(out, rest);
}

void add_replacement(lua_State* thread, luaL_Buffer& out, const Matcher& matcher, std::string_view matched) {
    if (lua_isstring(thread, 3)) return add_template(thread, out, matcher, matched);
    if (lua_istable(thread, 3)) {
        matcher.push_capture(0);
        lua_gettable(thread, 3);
    } else {
        lua_pushvalue(thread, 3);
        lua_call(thread, matcher.push_captures(), 1);
    }
    if (lua_isstring(thread, -1)) return luaL_addvalue(&out);
    if (lua_toboolean(thread, -1)) luaL_error(thread, "invalid replacement value (a %s)", luaL_typename(thread, -1));
    lua_pop(thread, 1);
    add_text(out, matched);
}

int substitute(lua_State* thread) {
    const std::string_view text = text_at(thread, 1);
    std::string_view pattern = text_at(thread, 2);
    luaL_argexpected(thread, lua_isstring(thread, 3) || lua_istable(thread, 3) || lua_isfunction(thread, 3), 3,
                     "string/function/table");
    const lua_Integer most = luaL_optinteger(thread, 4, LUA_MAXINTEGER);
    const bool anchored = take_anchor(pattern);
    Matcher matcher(thread, text, pattern);
    luaL_Buffer out;
    luaL_buffinit(thread, &out);
    lua_Integer count = 0;
    std::size_t copied = 0;
    for (std::size_t at = 0, last = none; at <= text.size() && count < most;) {
        const std::size_t end = matcher.match(at);
        if (end == none || end == last) {
            ++at;
        } else {
            ++count;
            add_text(out, text.substr(copied, at - copied));
            add_replacement(thread, out, matcher, text.substr(at, end - at));
            at = last = copied = end;
        }
        if (anchored) break;
    }
    add_text(out, text.substr(copied));
    luaL_pushresult(&out);
    lua_pushinteger(thread, count);
    return 2;
}

} // namespace

void set_pattern_functions(lua_State* thread) {
    replace(thread, "find", search<true>);
    replace(thread, "match", search<false>);
    replace(thread, "gmatch", all_matches);
    replace(thread, "gsub", substitute);
}

} // namespace orrery::scripting::lua
