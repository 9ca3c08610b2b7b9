// The JavaScript back end, on QuickJS: one context, in which each entity's script is a closure.
#include "modules.hpp"
#include "sandbox.hpp"
#include "values.hpp"

#include <algorithm>
#include <format>

namespace orrery::scripting {
namespace js {
namespace {

/// What a command costs, in instructions, beside its arguments and results.
constexpr std::uint64_t command_cost = 8;

class JavaScript final : public Language {
public:
    explicit JavaScript(Host& host)
        : host_(host), context_(make_sandbox(budget_, host)), faults_(context()), modules_(context(), host, faults_) {
        JS_SetContextOpaque(context(), this);
        const Handle global(context(), JS_GetGlobalObject(context()));
        define(context(), global.get(), before_throw, {context(), JS_NewCFunction(context(), note_throw, "", 0)}, 0);
        // Any call fails once a budget has ended, so this one need do nothing.
        define(context(), global.get(), after_throw, global["Function"]["prototype"], 0);
    }

    void bind(const ScriptCommand& command) override {
        budget_.start({});
        const Handle global(context(), JS_GetGlobalObject(context()));
        Handle& space = spaces_[command.space];
        if (!JS_IsObject(space.get())) {
            space = {context(), JS_NewObject(context())};
            // A namespace such as Math or Map is added to: what the library has there stays reachable.
            const Handle shadowed = global[command.space.c_str()];
            const Handle behind =
                JS_IsObject(shadowed.get()) ? Handle::copy(context(), shadowed.get()) : guard_for(command.space);
            JS_SetPrototype(context(), space.get(), behind.get());
            define(context(), global.get(), command.space, Handle::copy(context(), space.get()), JS_PROP_ENUMERABLE);
        }
        const auto index = static_cast<int>(commands_.size());
        commands_.push_back(&command);
        define(context(), space.get(), command.name,
               {context(),
                JS_NewCFunctionMagic(context(), run_command, command.name.c_str(), 0, JS_CFUNC_generic_magic, index)},
               JS_PROP_ENUMERABLE);
    }

    std::expected<std::unique_ptr<Program>, Fault> compile(const Source& source) override;
    void forget_imports() override { modules_.forget(); }
    Fault where() override { return faults_.here(); }

    JSContext* context() const { return context_.get(); }
    Modules& modules() { return modules_; }
    void start() { budget_.start(host_.limits()); }
    std::optional<Fault> finish(bool threw, const std::string& file, std::uint32_t line) {
        return faults_.finish(threw, file, line);
    }

private:
    static JavaScript& of(JSContext* context) { return *static_cast<JavaScript*>(JS_GetContextOpaque(context)); }

    /// A namespace's prototype. Without it, all that is said of a misspelt command is "not a function".
    Handle guard_for(const std::string& space) const {
        const Handle name(context(), to_js(context(), ScriptValue(std::string_view(space))));
        const Handle target(context(), JS_NewObject(context())), traps(context(), JS_NewObject(context()));
        JSValue data = name.get(), arguments[] = {target.get(), traps.get()};
        define(context(), traps.get(), "get", {context(), JS_NewCFunctionData(context(), get_unknown, 3, 0, 1, &data)});
        const Handle global(context(), JS_GetGlobalObject(context()));
        return {context(), JS_CallConstructor(context(), global["Proxy"].get(), 2, arguments)};
    }

    // Its arguments are the target, the key and the namespace.
    static JSValue get_unknown(JSContext* context, JSValue, int, JSValue* arguments, int, JSValue* space) noexcept try {
        if (!JS_IsString(arguments[1])) return JS_UNDEFINED;
        const std::string key(Text(context, arguments[1]).view().substr(0, 200));
        const JSValue inherited = JS_GetProperty(context, arguments[0], Atom(context, key).get());
        // Promises and JSON ask any object for these two.
        if (!JS_IsUndefined(inherited) || key == "then" || key == "toJSON") return inherited;
        Budget::of(context).spend(1000);
        return throw_error(context, std::format("there is no command {}.{}{}", Text(context, *space).view(), key,
                                                nearest_key(context, arguments[2], key)));
    } catch (const std::bad_alloc&) {
        return JS_ThrowOutOfMemory(context);
    }

    static JSValue note_throw(JSContext* context, JSValue, int, JSValue*) noexcept {
        of(context).faults_.note_throw();
        return JS_UNDEFINED;
    }

    static JSValue run_command(JSContext* context, JSValue, int count, JSValue* values, int index) noexcept {
        JavaScript& self = of(context);
        const ScriptCommand& command = *self.commands_[index];
        Arguments arguments(context);
        try {
            if (!arguments.read(command, {values, static_cast<std::size_t>(count)})) return JS_EXCEPTION;
        } catch (const std::bad_alloc&) {
            return JS_ThrowOutOfMemory(context);
        }
        if (!self.budget_.spend(command_cost)) return Budget::refuse(context);
        if (!self.host_.run(command, arguments.values())) return throw_error(context, self.host_.error());
        const std::span<const ScriptValue> results = self.host_.results();
        if (results.size() > 1) return to_js_array(context, results);
        return results.empty() ? JS_UNDEFINED : to_js(context, results[0]);
    }

    Host& host_;
    Budget budget_;
    Context context_;
    Faults faults_;
    Modules modules_;
    std::map<std::string, Handle> spaces_;
    std::vector<const ScriptCommand*> commands_;
};

class JsProgram final : public Program {
public:
    /// A callback that the script may have, and the place in which each instance keeps its function.
    struct Slot {
        const TopName* name = nullptr;
        std::size_t place = 0;
    };

    JsProgram(JavaScript& language, Compiled script) : language_(language), script_(std::move(script)) {}

    std::expected<std::unique_ptr<Instance>, Fault> instantiate() override;
    bool may_define(const CallbackName& callback) const override {
        return std::ranges::contains(script_.outline.names, callback.text, &TopName::text);
    }
    std::vector<Imported> imports() const override {
        std::vector<Imported> all;
        all.reserve(script_.outline.imports.size());
        for (const Import& import : script_.outline.imports) all.push_back({import.path, ".js", import.line});
        return all;
    }

    JavaScript& language() const { return language_; }
    const Compiled& script() const { return script_; }

    Slot slot_of(const CallbackName& callback) {
        if (callback.index >= slots_.size()) slots_.resize(callback.index + 1);
        std::optional<Slot>& slot = slots_[callback.index];
        if (!slot) {
            const auto name = std::ranges::find(script_.outline.names, callback.text, &TopName::text);
            slot = name == script_.outline.names.end() ? Slot() : Slot{&*name, places_++};
        }
        return *slot;
    }

private:
    JavaScript& language_;
    Compiled script_;
    std::vector<std::optional<Slot>> slots_;
    std::size_t places_ = 0;
};

class JsInstance final : public Instance {
public:
    JsInstance(JsProgram& program, Handle reader) : program_(program), reader_(std::move(reader)) {}

    std::optional<Fault> call(const CallbackName& callback, std::span<const ScriptValue> arguments) override {
        const JsProgram::Slot slot = program_.slot_of(callback);
        if (!slot.name) return {};
        JavaScript& language = program_.language();
        language.start();
        const JSValue function = function_in(slot);
        const bool threw =
            JS_IsException(function) || (!JS_IsNull(function) && invoke(*slot.name, function, arguments));
        return language.finish(threw, program_.script().name, slot.name->line);
    }

private:
    JSValue function_in(const JsProgram::Slot& slot) {
        if (slot.place >= functions_.size()) functions_.resize(slot.place + 1);
        Handle& function = functions_[slot.place];
        if (slot.name->assigned || JS_IsUndefined(function.get())) {
            JSContext* const context = program_.language().context();
            JSValue index = JS_NewInt64(context, slot.name - program_.script().outline.names.data());
            function = {context, JS_Call(context, reader_.get(), JS_UNDEFINED, 1, &index)};
        }
        return function.get();
    }

    /// Whether it threw.
    bool invoke(const TopName& name, JSValue function, std::span<const ScriptValue> arguments) const {
        JSContext* const context = program_.language().context();
        if (!JS_IsFunction(context, function)) {
            throw_error(context, name.text + " is a callback's name, so it must be a function");
            return true;
        }
        JSValue values[max_arguments];
        int count = 0;
        bool threw = false;
        for (const ScriptValue argument : arguments.first(std::min(arguments.size(), max_arguments)))
            threw |= JS_IsException(values[count++] = to_js(context, argument)) != 0;
        threw = threw || Handle(context, JS_Call(context, function, JS_UNDEFINED, count, values)).threw();
        while (count > 0) JS_FreeValue(context, values[--count]);
        return threw;
    }

    JsProgram& program_;
    Handle reader_;
    std::vector<Handle> functions_;
};

std::expected<std::unique_ptr<Instance>, Fault> JsProgram::instantiate() {
    language_.start();
    Handle reader = language_.modules().run(script_);
    if (std::optional<Fault> fault = language_.finish(reader.threw(), script_.name, 1))
        return std::unexpected(std::move(*fault));
    return std::make_unique<JsInstance>(*this, std::move(reader));
}

std::expected<std::unique_ptr<Program>, Fault> JavaScript::compile(const Source& source) {
    // The limits are for what scripts do, so a tight one does not keep them from compiling.
    budget_.start({.instructions = UINT64_MAX, .memory = ScriptLimits().total_memory, .total_memory = UINT64_MAX});
    std::optional<Compiled> script = modules_.compile(source);
    if (std::optional<Fault> fault = finish(!script, source.name, 1)) return std::unexpected(std::move(*fault));
    return std::make_unique<JsProgram>(*this, std::move(*script));
}

} // namespace
} // namespace js

std::unique_ptr<Language> make_javascript(Host& host) {
    return std::make_unique<js::JavaScript>(host);
}

} // namespace orrery::scripting
