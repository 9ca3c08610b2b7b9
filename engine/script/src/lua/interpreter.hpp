#pragma once

#include "globals.hpp"
#include "reference.hpp"

#include <array>
#include <deque>

namespace orrery::scripting::lua {

/// The Lua back end: one state, which loads the scripts, runs their calls, and gives them commands and `require`.
class Interpreter final : public Language {
public:
    explicit Interpreter(Host& host);

    void bind(const ScriptCommand& command) override;
    std::expected<std::unique_ptr<Program>, Fault> compile(const Source& source) override;
    void forget_imports() override;
    Fault where() override { return Machine::where(machine_.calling); }

    /// Scripts run in a coroutine, whose stack is still there to be looked at after any error.
    lua_State* thread() const { return thread_; }
    Machine& machine() { return machine_; }
    /// Onto the stack of `thread()`.
    void push_name(const CallbackName& callback);
    /// Runs the function that is under its arguments, and empties the stack.
    std::optional<Fault> run(int arguments, const std::string& file) {
        int results = 0;
        machine_.begin();
        const int status = lua_resume(thread_, nullptr, arguments, &results);
        machine_.end();
        if (status != LUA_OK || machine_.exhausted()) [[unlikely]]
            return recover(status, file);
        lua_settop(thread_, 0);
        return {};
    }

private:
    struct Binding {
        Interpreter* self;
        const ScriptCommand* command;
        int most_arguments;
        /// A bit for each parameter that takes any number, so that nobody need ask whether it is whole.
        std::uint32_t reals;
    };

    static int call_command(lua_State* thread);
    static int require(lua_State* thread);
    static int refill(lua_State* thread);

    /// With the file's globals on top, pushes the script as a function of its environment, or else pops them. It does
    /// not raise.
    std::optional<Fault> load(lua_State* thread, const Source& source, const Names& entry_points);
    [[gnu::noinline]] ScriptValue copy_argument(lua_State* thread, int index, const ScriptCommand& command);
    // These two leave the reason in `problem_` when they fail.
    const Source* find_import(lua_State* thread, std::string_view name);
    bool load_import(lua_State* thread, const Source& source);
    int raise_problem(lua_State* thread) const;
    [[gnu::cold]] Fault recover(int status, const std::string& file);
    Reference new_table();
    Reference new_thread();

    Machine machine_;
    Globals globals_{machine_.state()};
    lua_State* thread_ = nullptr;
    Reference thread_anchor_ = new_thread();
    /// What each imported script gave, by its Source; while it runs, this table itself.
    Reference imported_ = new_table();
    std::vector<std::optional<Reference>> names_;
    std::deque<Binding> bindings_;

    // What a function that may raise would otherwise hold on its stack.
    std::array<ScriptValue, max_arguments> arguments_;
    std::array<reflect::Value, max_arguments> tables_;
    std::string problem_;
};

inline void Interpreter::push_name(const CallbackName& callback) {
    if (callback.index >= names_.size()) [[unlikely]]
        names_.resize(callback.index + 1);
    std::optional<Reference>& name = names_[callback.index];
    if (!name) [[unlikely]] {
        push_text(thread_, callback.text);
        name.emplace(machine_, thread_);
    }
    name->push(thread_);
}

} // namespace orrery::scripting::lua
