#include "program.hpp"

#include "interpreter.hpp"
#include "values.hpp"

namespace orrery::scripting::lua {
namespace {

class Variables final : public Instance {
public:
    Variables(Interpreter& interpreter, Reference table, const Outline& outline)
        : interpreter_(interpreter),
          table_(std::move(table)),
          outline_(outline),
          blocks_(interpreter.machine().trail.blocks) {}

    void prefetch() const override {
        for (const char* const block : blocks_) {
            if (!block) break;
            __builtin_prefetch(block);
            __builtin_prefetch(block + 47);
        }
    }

    std::optional<Fault> call(const CallbackName& callback, std::span<const ScriptValue> arguments) override {
        lua_State* const thread = interpreter_.thread();
        if (repeated_ && repeated_index_ == callback.index)
            repeated_->push(thread);
        else if (!push_function(thread, callback))
            return explain_absence(callback);
        for (const ScriptValue& argument : arguments) push(thread, argument);
        return interpreter_.run(static_cast<int>(arguments.size()), outline_.file);
    }

private:
    [[gnu::noinline]] std::optional<Fault> explain_absence(const CallbackName& callback) const {
        const auto found = outline_.unreachable.find(callback.text);
        if (found == outline_.unreachable.end()) return {};
        return Fault{outline_.file, found->second, callback.text + " is a callback's name, so it must not be local"};
    }

    bool push_function(lua_State* thread, const CallbackName& callback) {
        table_.push(thread);
        interpreter_.push_name(callback);
        if (lua_rawget(thread, 1) != LUA_TFUNCTION) {
            lua_settop(thread, 0);
            return false;
        }
        if (!repeated_ && callback.text.ends_with("update") && outline_.entry_points.contains(callback.text)) {
            lua_pushvalue(thread, -1);
            repeated_.emplace(interpreter_.machine(), thread);
            repeated_index_ = callback.index;
        }
        return true;
    }

    Interpreter& interpreter_;
    /// Its `update` or `fixed_update`, if that cannot change.
    std::optional<Reference> repeated_;
    std::uint32_t repeated_index_ = 0;
    Reference table_;
    const Outline& outline_;
    /// Most likely its table, the entries of that, and its functions. They are only ever hints.
    decltype(Machine::Trail::blocks) blocks_;
};

class Compiled final : public Program {
public:
    Compiled(Interpreter& interpreter, Reference function, Reference metatable, Outline outline)
        : interpreter_(interpreter),
          function_(std::move(function)),
          metatable_(std::move(metatable)),
          outline_(std::move(outline)) {}

    bool may_define(const CallbackName& callback) const override {
        return outline_.words.contains(callback.text) || outline_.words.contains("_G") ||
               outline_.words.contains("_ENV");
    }
    std::vector<Imported> imports() const override { return outline_.imports; }

    std::expected<std::unique_ptr<Instance>, Fault> instantiate() override {
        lua_State* const thread = interpreter_.thread();
        interpreter_.machine().trail = {};
        function_.push(thread);
        lua_newtable(thread);
        if (outline_.words.contains("_G")) {
            lua_pushvalue(thread, -1);
            lua_setfield(thread, -2, "_G");
        }
        metatable_.push(thread);
        lua_setmetatable(thread, -2);
        lua_pushvalue(thread, -1);
        Reference table(interpreter_.machine(), thread);
        if (std::optional<Fault> fault = interpreter_.run(1, outline_.file)) return std::unexpected(*std::move(fault));
        return std::make_unique<Variables>(interpreter_, std::move(table), outline_);
    }

private:
    Interpreter& interpreter_;
    Reference function_;
    Reference metatable_;
    Outline outline_;
};

} // namespace

std::unique_ptr<Program> make_program(Interpreter& interpreter, Reference function, Reference metatable,
                                      Outline outline) {
    return std::make_unique<Compiled>(interpreter, std::move(function), std::move(metatable), std::move(outline));
}

} // namespace orrery::scripting::lua
