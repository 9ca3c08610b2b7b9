#include "values.hpp"

#include "budget.hpp"

#include <orrery/reflect/text.hpp>

#include <bit>

namespace orrery::scripting::js {
namespace {

using reflect::Value;

constexpr std::int64_t max_exact = std::int64_t{1} << 53;

// JavaScript has one kind of number, so whatever is whole counts as an integer.
ScriptValue from_double(double number) {
    if (std::abs(number) <= static_cast<double>(max_exact)) {
        const auto whole = static_cast<std::int64_t>(number);
        if (std::bit_cast<std::uint64_t>(static_cast<double>(whole)) == std::bit_cast<std::uint64_t>(number))
            return ScriptValue(whole);
    }
    return ScriptValue(number);
}

/// Reads whatever needs no memory.
[[gnu::always_inline]] inline bool read_scalar(JSContext* context, JSValue value, ScriptValue& out) {
    switch (JS_VALUE_GET_TAG(value)) {
    case JS_TAG_INT: out = ScriptValue(std::int64_t{JS_VALUE_GET_INT(value)}); return true;
    case JS_TAG_FLOAT64: out = from_double(JS_VALUE_GET_FLOAT64(value)); return true;
    case JS_TAG_BOOL: out = ScriptValue(JS_VALUE_GET_BOOL(value) != 0); return true;
    case JS_TAG_NULL:
    case JS_TAG_UNDEFINED: out = ScriptValue(); return true;
    case JS_TAG_SHORT_BIG_INT: {
        std::int64_t whole = 0;
        JS_ToBigInt64(context, &whole, value);
        out = ScriptValue(whole);
        return true;
    }
    default: return false;
    }
}

/// Copies arrays and objects. Each function gives false with an exception pending.
class DataReader {
public:
    DataReader(JSContext* context, const ScriptCommand& command)
        : context_(context),
          command_(command),
          plain_class_(JS_GetClassID(Handle(context, JS_NewObject(context)).get())) {}

    bool read(JSValue value, Value& out, int depth) {
        if (JS_IsException(value) || !count(sizeof(reflect::Member))) return false;
        if (ScriptValue scalar; read_scalar(context_, value, scalar)) {
            out = scalar.to_value();
            return true;
        }
        if (JS_IsString(value)) {
            const Text text(context_, value);
            if (!text || !count(text.view().size())) return false;
            out = text.view();
            return true;
        }
        if (depth == max_data_depth)
            return refuse("the data is nested more than " + std::to_string(max_data_depth) + " deep, or holds itself");
        const int is_array = JS_IsArray(context_, value);
        if (is_array != 0) return is_array > 0 && read_array(value, out, depth + 1);
        if (JS_GetClassID(value) == plain_class_) return read_object(value, out, depth + 1);
        return refuse(std::string("expected numbers, text, booleans, arrays and plain objects, found ") +
                      (JS_IsFunction(context_, value) ? "a function"
                       : JS_IsObject(value)           ? "an object of a built-in class, such as a Map"
                       : JS_IsSymbol(value)           ? "a symbol"
                                                      : "a BigInt of more than 64 bits"));
    }

private:
    // The copy may be far larger than the original, which can hold one array many times over.
    bool count(std::size_t bytes) {
        Budget& budget = Budget::of(context_);
        bytes_ += bytes;
        if (budget.spend(bytes / 8) && budget.afford(bytes_)) return true;
        Budget::refuse(context_);
        return false;
    }

    bool refuse(const std::string& why) {
        throw_error(context_, command_.full_name() + ": " + why);
        return false;
    }

    bool read_array(JSValue array, Value& out, int depth) {
        const Handle size(context_, JS_GetPropertyStr(context_, array, "length"));
        std::uint32_t length = 0;
        if (size.threw() || JS_ToUint32(context_, &length, size.get()) < 0) return false;
        out = Value::list();
        for (std::uint32_t index = 0; index < length; ++index) {
            const Handle item(context_, JS_GetPropertyUint32(context_, array, index));
            if (!read(item.get(), out.items().emplace_back(), depth)) return false;
        }
        return true;
    }

    bool read_object(JSValue object, Value& out, int depth) {
        const Keys keys(context_, object);
        if (!keys) return false;
        out = Value::object();
        for (const JSPropertyEnum& key : keys) {
            const Handle member(context_, JS_GetProperty(context_, object, key.atom));
            if (JS_IsUndefined(member.get())) continue;
            const Text name(context_, Handle(context_, JS_AtomToString(context_, key.atom)).get());
            if (!name || !count(name.view().size()) || !read(member.get(), out.append(name.view(), {}), depth))
                return false;
        }
        return true;
    }

    JSContext* context_;
    const ScriptCommand& command_;
    JSClassID plain_class_;
    std::size_t bytes_ = 0;
};

template <class Items, class View>
JSValue array_of(JSContext* context, const Items& items, View view) {
    Handle array(context, JS_NewArray(context));
    if (array.threw()) return JS_EXCEPTION;
    for (std::uint32_t index = 0; const auto& each : items) {
        const JSValue item = to_js(context, view(each));
        if (JS_IsException(item) ||
            JS_DefinePropertyValueUint32(context, array.get(), index++, item, JS_PROP_C_W_E) < 0)
            return JS_EXCEPTION;
    }
    return array.release();
}

JSValue data_to_js(JSContext* context, const Value& data) {
    if (data.is_list()) return array_of(context, data.items(), ScriptValue::view);
    Handle object(context, JS_NewObject(context));
    if (object.threw()) return JS_EXCEPTION;
    for (const auto& [key, value] : data.members())
        if (!define(context, object.get(), key, {context, to_js(context, ScriptValue::view(value))}))
            return JS_EXCEPTION;
    return object.release();
}

} // namespace

JSValue to_js(JSContext* context, ScriptValue value) {
    switch (value.kind()) {
    case ScriptValue::Kind::Nil: break;
    case ScriptValue::Kind::Bool: return JS_NewBool(context, value.boolean());
    case ScriptValue::Kind::Integer:
        return value.integer() >= -max_exact && value.integer() <= max_exact ? JS_NewInt64(context, value.integer())
                                                                             : JS_NewBigInt64(context, value.integer());
    case ScriptValue::Kind::Real: return JS_NewFloat64(context, value.number());
    case ScriptValue::Kind::Text: return JS_NewStringLen(context, value.text().data(), value.text().size());
    case ScriptValue::Kind::Data: return data_to_js(context, value.data());
    }
    return JS_NULL;
}

JSValue to_js_array(JSContext* context, std::span<const ScriptValue> values) {
    return array_of(context, values, std::identity());
}

JSValue throw_error(JSContext* context, std::string_view message) {
    Handle error(context, JS_NewError(context));
    if (error.threw() || !define(context, error.get(), "message", {context, to_js(context, ScriptValue(message))},
                                 JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE))
        return JS_EXCEPTION;
    return JS_Throw(context, error.release());
}

std::string nearest_key(JSContext* context, JSValue object, std::string_view name) {
    std::vector<std::string> names;
    for (const JSPropertyEnum& key : Keys(context, object))
        names.emplace_back(Text(context, Handle(context, JS_AtomToString(context, key.atom)).get()).view());
    return reflect::suggestion(name, std::vector<std::string_view>(names.begin(), names.end()));
}

Arguments::~Arguments() {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the pointer is freed, not read
    for (; texts_ != 0; texts_ &= texts_ - 1) JS_FreeCString(context_, values_[std::countr_zero(texts_)].text().data());
}

bool Arguments::read(const ScriptCommand& command, std::span<const JSValue> values) {
    // As in any function, arguments beyond the last parameter are ignored: `entities.forEach(Entity.destroy)`.
    const std::size_t wanted = most_arguments_of(command);
    for (const JSValue value : values.first(std::min(values.size(), wanted))) {
        ScriptValue& argument = *std::construct_at(values_ + count_);
        if (JS_IsString(value)) {
            std::size_t size = 0;
            const char* const text = JS_ToCStringLen(context_, &size, value);
            if (!text) return false;
            argument = ScriptValue(std::string_view(text, size));
            texts_ |= 1U << count_;
            Budget::of(context_).spend(size / 8);
        } else if (!read_scalar(context_, value, argument)) {
            if (!DataReader(context_, command).read(value, data_.emplace_front(), 0)) return false;
            argument = ScriptValue::view(data_.front());
        }
        ++count_;
    }
    return true;
}

} // namespace orrery::scripting::js
