#include "modules.hpp"

#include "budget.hpp"
#include "values.hpp"

#include <orrery/reflect/text.hpp>

namespace orrery::scripting::js {
namespace {

/// Makes `to[alias]` follow `from[name]`: 1 if done, 0 if there is no such name, and -1 if it threw.
int forward(JSContext* context, JSValue from, JSAtom name, JSValue to, JSAtom alias) {
    JSPropertyDescriptor found;
    const int status = JS_GetOwnProperty(context, &found, from, name);
    if (status <= 0) return status;
    const Handle value(context, found.value), getter(context, found.getter), setter(context, found.setter);
    const int kind = (found.flags & JS_PROP_GETSET) != 0 ? JS_PROP_HAS_GET : JS_PROP_HAS_VALUE;
    const int flags = kind | JS_PROP_HAS_ENUMERABLE | JS_PROP_ENUMERABLE;
    return JS_DefineProperty(context, to, alias, value.get(), getter.get(), JS_UNDEFINED, flags) < 0 ? -1 : 1;
}

bool forward_all(JSContext* context, JSValue from, JSValue to) {
    const Keys keys(context, from);
    const Atom default_name(context, "default");
    for (const JSPropertyEnum& key : keys)
        if (key.atom != default_name.get() && JS_HasProperty(context, to, key.atom) == 0 &&
            forward(context, from, key.atom, to, key.atom) < 0)
            return false;
    return static_cast<bool>(keys);
}

} // namespace

Modules::Modules(JSContext* context, Host& host, Faults& faults)
    : context_(context), host_(host), faults_(faults), global_(context, JS_GetGlobalObject(context)) {
    link_ = native<Modules, on_link>(context, *this, 1);
}

std::optional<Compiled> Modules::compile(const Source& source) {
    faults_.add_file(source.name);
    std::expected<Rewritten, Fault> rewritten = rewrite(source, [this](std::string_view name) {
        return JS_GetOwnProperty(context_, nullptr, global_.get(), Atom(context_, name).get()) != 0;
    });
    if (!rewritten) {
        faults_.raise(std::move(rewritten.error()));
        return {};
    }
    const auto evaluate = [&](const std::string& text, int flags) {
        return Handle(context_, JS_Eval(context_, text.c_str(), text.size(), source.name.c_str(), flags));
    };
    if (evaluate(rewritten->body, JS_EVAL_FLAG_STRICT | JS_EVAL_FLAG_COMPILE_ONLY).threw()) return {};
    Handle function = evaluate(rewritten->traced_function, JS_EVAL_TYPE_GLOBAL);
    if (function.threw()) {
        JS_FreeValue(context_, JS_GetException(context_));
        function = evaluate(rewritten->function, JS_EVAL_TYPE_GLOBAL);
    }
    if (function.threw()) return {};
    return Compiled{source.name, std::move(rewritten->outline), std::move(function)};
}

Handle Modules::run(const Compiled& script, Handle* exports) {
    Handle imports;
    if (!script.outline.imports.empty()) imports = {context_, JS_NewObjectProto(context_, JS_NULL)};
    if (imports.threw()) return imports;
    JSValue arguments[] = {imports.get(), link_.get()};
    Handle top_level(context_, JS_Call(context_, script.function.get(), global_.get(), 2, arguments));
    if (top_level.threw()) return top_level;
    starting_ = {&script, imports.get(), exports};
    Handle reader(context_, JS_Call(context_, top_level.get(), JS_UNDEFINED, 0, nullptr));
    starting_.reset();
    return reader;
}

JSValue Modules::on_link(JSContext*, Modules& self, JSValue* arguments) {
    const std::optional<Starting> starting = std::exchange(self.starting_, {});
    return !starting || self.link(*starting, arguments[0]) ? JS_UNDEFINED : JS_EXCEPTION;
}

// A script's exports are known before its imports run, so that two scripts can import each other's functions.
bool Modules::link(const Starting& starting, JSValue exports) {
    if (starting.exports) *starting.exports = Handle::copy(context_, exports);
    for (const Import& import : starting.script->outline.imports) {
        const Handle from = load(import, *starting.script);
        if (from.threw() || !bind(import, *starting.script, from.get(), import.exported ? exports : starting.imports))
            return false;
    }
    return JS_PreventExtensions(context_, exports) >= 0;
}

Handle Modules::load(const Import& import, const Compiled& importer) {
    const std::expected<const Source*, std::string> source = host_.import(import.path, importer.name, ".js");
    if (!source) {
        faults_.raise({importer.name, import.line, source.error()});
        return {context_, JS_EXCEPTION};
    }
    const auto [entry, is_new] = exports_.try_emplace((*source)->name);
    if (is_new) {
        const std::optional<Compiled> script = compile(**source);
        if (!script || run(*script, &entry->second).threw()) {
            exports_.erase(entry);
            return {context_, JS_EXCEPTION};
        }
    }
    return Handle::copy(context_, entry->second.get());
}

bool Modules::bind(const Import& import, const Compiled& importer, JSValue from, JSValue to) {
    for (const auto& [name, alias] : import.bindings) {
        if (name == "*") {
            if (alias == "*" ? !forward_all(context_, from, to)
                             : !define(context_, to, alias, Handle::copy(context_, from), JS_PROP_ENUMERABLE))
                return false;
            continue;
        }
        const int status = forward(context_, from, Atom(context_, name).get(), to, Atom(context_, alias).get());
        if (status == 0)
            faults_.raise({importer.name, import.line,
                           reflect::quote(import.path) + " does not export " + reflect::quote(name) +
                               nearest_key(context_, from, name)});
        if (status <= 0) return false;
    }
    return true;
}

} // namespace orrery::scripting::js
