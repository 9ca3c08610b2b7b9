// Owners of what QuickJS counts references to.
#pragma once

#include <quickjs.h>

#ifdef __clang__
// The macros of QuickJS, such as JS_NULL, are compound literals.
#pragma clang diagnostic ignored "-Wc99-extensions"
#endif

#include <memory>
#include <string_view>
#include <utility>

namespace orrery::scripting::js {

struct Free {
    void operator()(JSRuntime* runtime) const { JS_FreeRuntime(runtime); }
    void operator()(JSContext* context) const { JS_FreeContext(context); }
};
using Runtime = std::unique_ptr<JSRuntime, Free>;
using Context = std::unique_ptr<JSContext, Free>;

/// One reference to a value.
class Handle {
public:
    Handle() = default;
    /// Takes over the caller's reference.
    Handle(JSContext* context, JSValue value) : context_(context), value_(value) {}
    static Handle copy(JSContext* context, JSValue value) { return {context, JS_DupValue(context, value)}; }

    Handle(Handle&& other) noexcept : context_(other.context_), value_(other.release()) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(context_, other.context_);
        std::swap(value_, other.value_);
        return *this;
    }
    ~Handle() { JS_FreeValue(context_, value_); }

    JSValue get() const { return value_; }
    /// For the functions of QuickJS that take a reference over.
    JSValue release() { return std::exchange(value_, JS_UNDEFINED); }
    /// Whether it stands for an exception, which the context holds.
    bool threw() const { return JS_IsException(value_) != 0; }
    Handle operator[](const char* key) const { return {context_, JS_GetPropertyStr(context_, value_, key)}; }

private:
    JSContext* context_ = nullptr;
    JSValue value_ = JS_UNDEFINED;
};

/// A value as UTF-8. It is false, with an exception pending, if the value has no text.
class Text {
public:
    Text(JSContext* context, JSValue value) : context_(context), text_(JS_ToCStringLen(context, &size_, value)) {}
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { JS_FreeCString(context_, text_); }

    explicit operator bool() const { return text_ != nullptr; }
    std::string_view view() const { return text_ ? std::string_view(text_, size_) : std::string_view(); }

private:
    JSContext* context_;
    std::size_t size_ = 0;
    const char* text_;
};

/// The key of a property.
class Atom {
public:
    Atom(JSContext* context, std::string_view name)
        : context_(context), atom_(JS_NewAtomLen(context, name.data(), name.size())) {}
    Atom(const Atom&) = delete;
    Atom& operator=(const Atom&) = delete;
    ~Atom() { JS_FreeAtom(context_, atom_); }

    JSAtom get() const { return atom_; }

private:
    JSContext* context_;
    JSAtom atom_;
};

/// An object's own enumerable keys. It is false, with an exception pending, if they cannot be listed.
class Keys {
public:
    Keys(JSContext* context, JSValue object)
        : context_(context),
          listed_(JS_GetOwnPropertyNames(context, &keys_, &count_, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) ==
                  0) {}
    Keys(const Keys&) = delete;
    Keys& operator=(const Keys&) = delete;
    ~Keys() { JS_FreePropertyEnum(context_, keys_, count_); }

    explicit operator bool() const { return listed_; }
    const JSPropertyEnum* begin() const { return keys_; }
    const JSPropertyEnum* end() const { return keys_ + count_; }

private:
    JSContext* context_;
    JSPropertyEnum* keys_ = nullptr;
    std::uint32_t count_ = 0;
    bool listed_;
};

/// Gives an object a property without running any setter. False if that threw.
inline bool define(JSContext* context, JSValue object, std::string_view key, Handle value, int flags = JS_PROP_C_W_E) {
    const Atom atom(context, key);
    return !value.threw() && atom.get() != JS_ATOM_NULL &&
           JS_DefinePropertyValue(context, object, atom.get(), value.release(), flags) >= 0;
}

} // namespace orrery::scripting::js
