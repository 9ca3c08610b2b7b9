// Values on their way between JavaScript and the engine.
#pragma once

#include "handle.hpp"
#include "language.hpp"

#include <forward_list>

namespace orrery::scripting::js {

/// A new reference, or an exception.
JSValue to_js(JSContext* context, ScriptValue value);
JSValue to_js_array(JSContext* context, std::span<const ScriptValue> values);

/// Throws an Error with exactly this message.
JSValue throw_error(JSContext* context, std::string_view message);

/// A function that calls `Function(context, self, arguments)`, with at least `count` arguments. `self` must outlive it.
template <class Self, JSValue (*Function)(JSContext*, Self&, JSValue*)>
Handle native(JSContext* context, Self& self, int count) {
    const auto call = [](JSContext* caller, JSValue, int, JSValue* arguments, int, JSValue* data) noexcept {
        try {
            JSClassID ignored = 0;
            return Function(caller, *static_cast<Self*>(JS_GetAnyOpaque(*data, &ignored)), arguments);
        } catch (const std::bad_alloc&) {
            return JS_ThrowOutOfMemory(caller);
        }
    };
    const Handle holder(context, JS_NewObject(context));
    JS_SetOpaque(holder.get(), &self);
    JSValue data = holder.get();
    return {context, JS_NewCFunctionData(context, call, count, 0, 1, &data)};
}

/// `reflect::suggestion`, from an object's own keys.
std::string nearest_key(JSContext* context, JSValue object, std::string_view name);

/// A command's arguments, and whatever they point into.
class Arguments {
public:
    explicit Arguments(JSContext* context) : context_(context) {}
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments();

    /// False, with an exception pending, if one cannot be given to a command.
    bool read(const ScriptCommand& command, std::span<const JSValue> values);
    std::span<const ScriptValue> values() const { return {values_, count_}; }

private:
    JSContext* context_;
    std::size_t count_ = 0;
    /// A bit for each value that holds a text of QuickJS's.
    std::uint32_t texts_ = 0;
    // In a union so that a call does not pay for clearing them all.
    union {
        ScriptValue values_[max_arguments];
    };
    std::forward_list<reflect::Value> data_;
};

} // namespace orrery::scripting::js
