#include "interpreter.hpp"

#include "lines.hpp"
#include "outline.hpp"
#include "program.hpp"
#include "values.hpp"

#include <algorithm>
#include <format>

namespace orrery::scripting::lua {
namespace {

/// How many instructions a script counts by itself between two looks at the budget.
constexpr lua_Integer ration = 2000;

} // namespace

Interpreter::Interpreter(Host& host) : machine_(host) {
    lua_pushlightuserdata(thread_, this);
    lua_pushcclosure(thread_, require, 1);
    globals_.add(thread_, "require");
}

Reference Interpreter::new_table() {
    lua_newtable(machine_.state());
    return {machine_, machine_.state()};
}

Reference Interpreter::new_thread() {
    thread_ = lua_newthread(machine_.state());
    lua_checkstack(thread_, 2 * max_arguments);
    return {machine_, machine_.state()};
}

Fault Interpreter::recover(int status, const std::string& file) {
    std::string error = "only a coroutine that the script has made can yield";
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_State* const main = machine_.state();
        lua_xmove(thread_, main, 1);
        if (lua_istable(main, -1)) {
            lua_pushliteral(main, "message");
            if (lua_rawget(main, -2) == LUA_TNIL) lua_pop(main, 1);
        }
        error = lua_isstring(main, -1) ? std::string(text_at(main, -1).substr(0, 2000))
                                       : std::format("the error is a {}", luaL_typename(main, -1));
        lua_settop(main, 0);
    }
    Fault fault = machine_.take_fault(thread_, error);
    if (fault.file.empty()) fault.file = file;
    thread_anchor_ = new_thread();
    return fault;
}

void Interpreter::bind(const ScriptCommand& command) {
    const std::size_t most = most_arguments_of(command);
    std::uint32_t reals = 0;
    for (std::size_t i = 0; i < std::min(command.parameters.size(), most); ++i)
        if (command.parameters[i].type->kind == reflect::Kind::Float) reals |= 1U << i;
    lua_pushlightuserdata(thread_, &bindings_.emplace_back(this, &command, static_cast<int>(most), reals));
    lua_pushcclosure(thread_, call_command, 1);
    globals_.add(thread_, command.space.c_str(), command.name.c_str());
}

ScriptValue Interpreter::copy_argument(lua_State* thread, int index, const ScriptCommand& command) {
    std::uint64_t room = machine_.host.limits().memory;
    reflect::Value& table = tables_[index - 1];
    bool copied = true;
    try {
        table = copy_table(thread, index, room);
    } catch (const std::exception& error) {
        const std::size_t parameter = std::min<std::size_t>(index, command.parameters.size()) - 1;
        problem_ = std::format("{}: {}: {}", command.full_name(), command.parameters[parameter].name, error.what());
        copied = false;
    }
    machine_.charge(thread, (machine_.host.limits().memory - room) / 8);
    if (!copied) raise_problem(thread);
    return ScriptValue::view(table);
}

int Interpreter::call_command(lua_State* thread) {
    const Binding& binding = *static_cast<const Binding*>(lua_touserdata(thread, lua_upvalueindex(1)));
    Interpreter& self = *binding.self;
    self.machine_.charge(thread, 0);
    const int count = std::min(lua_gettop(thread), binding.most_arguments);
    for (int index = 1; index <= count; ++index) {
        ScriptValue& argument = self.arguments_[index - 1];
        if ((binding.reals >> (index - 1) & 1) == 0 && lua_isinteger(thread, index)) {
            argument = ScriptValue(std::int64_t{lua_tointeger(thread, index)});
            continue;
        }
        switch (lua_type(thread, index)) {
        case LUA_TNUMBER: argument = ScriptValue(lua_tonumber(thread, index)); break;
        case LUA_TSTRING: argument = ScriptValue(text_at(thread, index)); break;
        case LUA_TBOOLEAN: argument = ScriptValue(lua_toboolean(thread, index) != 0); break;
        case LUA_TNIL: argument = {}; break;
        default: argument = self.copy_argument(thread, index, *binding.command);
        }
    }

    Host& host = self.machine_.host;
    self.machine_.calling = thread;
    if (!host.run(*binding.command, {self.arguments_.data(), static_cast<std::size_t>(count)})) [[unlikely]] {
        self.problem_ = host.error();
        self.machine_.charge(thread, 1000);
        return self.raise_problem(thread);
    }
    const std::span<const ScriptValue> results = host.results();
    for (const ScriptValue& result : results) push(thread, result);
    return static_cast<int>(results.size());
}

int Interpreter::raise_problem(lua_State* thread) const {
    lua_settop(thread, 0);
    return luaL_error(thread, "%s", problem_.c_str());
}

int Interpreter::refill(lua_State* thread) {
    charge(thread, static_cast<std::uint64_t>(ration - lua_tointeger(thread, 1)));
    lua_pushinteger(thread, ration);
    return 1;
}

std::optional<Fault> Interpreter::load(lua_State* thread, const Source& source, const Names& entry_points) {
    machine_.add_name(source.name);
    const std::string name = '=' + source.name;
    const std::string text = chunk_of(source);
    const auto compiles = [&](const std::string& chunk) {
        return luaL_loadbufferx(thread, chunk.data(), chunk.size(), name.c_str(), "t") == LUA_OK;
    };
    if (compiles(text)) {
        lua_pop(thread, 1);
        // Lua would pass such a text on, and it would equal no name and be drawn as a question mark.
        if (const std::string_view stray = stray_byte_in(text); !stray.empty()) {
            lua_pop(thread, 1);
            return Fault{source.name, Lines(text).of(stray), "the text is not valid UTF-8; save the file as UTF-8"};
        }
        if (compiles(metered(text, globals_.libraries(), entry_points))) {
            lua_pushcfunction(thread, refill);
            lua_pushvalue(thread, -3);
            if (lua_pcall(thread, 2, 1, 0) == LUA_OK) return {};
        }
    }
    Fault fault = machine_.locate({source.name, 0, std::string(text_at(thread, -1).substr(0, 2000))});
    lua_pop(thread, 2);
    // It shows only the number of the character's first byte.
    if (fault.message.contains("near '<\\"))
        fault.message += "; outside texts and comments, Lua takes only plain ASCII";
    return fault;
}

std::expected<std::unique_ptr<Program>, Fault> Interpreter::compile(const Source& source) {
    Outline outline = outline_of(source);
    globals_.push_copy(thread_);
    if (std::optional<Fault> fault = load(thread_, source, outline.entry_points))
        return std::unexpected(*std::move(fault));
    Reference function(machine_, thread_);
    Globals::make_script_metatable(thread_);
    return make_program(*this, std::move(function), Reference(machine_, thread_), std::move(outline));
}

const Source* Interpreter::find_import(lua_State* thread, std::string_view name) {
    const std::expected<const Source*, std::string> source =
        machine_.host.import(path_of_module(name), Machine::where(thread).file, ".lua");
    if (!source) problem_ = source.error();
    return source.value_or(nullptr);
}

bool Interpreter::load_import(lua_State* thread, const Source& source) {
    const std::optional<Fault> fault = load(thread, source, {});
    if (fault) problem_ = std::format("{}:{}: {}", fault->file.substr(0, LUA_IDSIZE - 1), fault->line, fault->message);
    return !fault;
}

int Interpreter::require(lua_State* thread) {
    Interpreter& self = *static_cast<Interpreter*>(lua_touserdata(thread, lua_upvalueindex(1)));
    self.machine_.charge(thread, 1000);
    const Source* const source = self.find_import(thread, text_at(thread, 1));
    if (!source) return self.raise_problem(thread);

    constexpr int imported = 2;
    const char* const name = source->name.c_str();
    lua_settop(thread, 1);
    self.imported_.push(thread);
    if (lua_rawgetp(thread, imported, source) != LUA_TNIL)
        return lua_rawequal(thread, -1, imported) ? luaL_error(thread, "%s is required while it is being loaded", name)
                                                  : 1;

    self.machine_.charge(thread, source->text.size() * 10);
    self.globals_.push_copy(thread);
    if (!self.load_import(thread, *source)) return self.raise_problem(thread);
    lua_insert(thread, -2);
    lua_pushvalue(thread, 1);
    lua_pushvalue(thread, imported);
    lua_rawsetp(thread, imported, source);
    if (lua_pcall(thread, 2, 1, 0) != LUA_OK) {
        lua_pushnil(thread);
        lua_rawsetp(thread, imported, source);
        return lua_error(thread);
    }
    if (lua_isnil(thread, -1)) lua_pushboolean(thread, 1);
    lua_pushvalue(thread, -1);
    lua_rawsetp(thread, imported, source);
    return 1;
}

void Interpreter::forget_imports() {
    imported_ = new_table();
    globals_.clear_shared(thread_);
}

} // namespace orrery::scripting::lua

namespace orrery::scripting {

std::unique_ptr<Language> make_lua(Host& host) {
    return std::make_unique<lua::Interpreter>(host);
}

} // namespace orrery::scripting
