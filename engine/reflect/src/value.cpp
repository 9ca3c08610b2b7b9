#include <orrery/reflect/text.hpp>
#include <orrery/reflect/value.hpp>

#include <charconv>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

namespace orrery::reflect {

Value::Value(float value) noexcept : Value(static_cast<double>(value)) {
    if (!std::isfinite(value)) return;
    char digits[32];
    double shortest = 0;
    std::from_chars(digits, std::to_chars(digits, std::end(digits), value).ptr, shortest);
    // Readers round twice, to a double and then to a float, and for a few floats that lands on the neighbour.
    if (static_cast<float>(shortest) == value) real_ = shortest;
}

Value::Value(std::string text) noexcept : string_(std::move(text)), kind_(Kind::String) {}
Value::Value(std::string_view text) : string_(text), kind_(Kind::String) {}
Value::Value(const char* text) : string_(text), kind_(Kind::String) {}
Value::Value(List items) noexcept : items_(std::move(items)), kind_(Kind::List) {}
Value::Value(Members members) noexcept : members_(std::move(members)), kind_(Kind::Object) {}

Value Value::list() noexcept {
    return List();
}

Value Value::object() noexcept {
    return Members();
}

Value::Value(const Value& other) : origin_(other.origin_), kind_(other.kind_), form_(other.form_) {
    switch (kind_) {
    case Kind::String: std::construct_at(&string_, other.string_); break;
    case Kind::List: std::construct_at(&items_, other.items_); break;
    case Kind::Object: std::construct_at(&members_, other.members_); break;
    default: form_ == Form::Real ? void(real_ = other.real_) : void(bits_ = other.bits_);
    }
}

Value::Value(Value&& other) noexcept {
    take(std::move(other));
}

Value& Value::operator=(Value other) noexcept {
    release();
    take(std::move(other));
    return *this;
}

void Value::take(Value&& other) noexcept {
    origin_ = other.origin_;
    kind_ = other.kind_;
    form_ = other.form_;
    switch (kind_) {
    case Kind::String: std::construct_at(&string_, std::move(other.string_)); break;
    case Kind::List: std::construct_at(&items_, std::move(other.items_)); break;
    case Kind::Object: std::construct_at(&members_, std::move(other.members_)); break;
    default: form_ == Form::Real ? void(real_ = other.real_) : void(bits_ = other.bits_);
    }
}

void Value::release() noexcept {
    if (is_string()) std::destroy_at(&string_);
    if (is_list()) std::destroy_at(&items_);
    if (is_object()) std::destroy_at(&members_);
}

void Value::wrong_kind() const {
    throw std::logic_error("a Value that holds " + summary(*this) + " was used as another kind");
}

double Value::number() const {
    expect(Kind::Number);
    if (form_ == Form::Real) return real_;
    return form_ == Form::Natural ? static_cast<double>(bits_) : static_cast<double>(static_cast<std::int64_t>(bits_));
}

std::optional<std::int64_t> Value::to_signed() const noexcept {
    if (!is_number()) return {};
    if (form_ == Form::Real) {
        if (real_ >= -0x1p63 && real_ < 0x1p63 && real_ == std::trunc(real_)) return static_cast<std::int64_t>(real_);
    } else if (form_ == Form::Negative || std::in_range<std::int64_t>(bits_)) {
        return static_cast<std::int64_t>(bits_);
    }
    return {};
}

std::optional<std::uint64_t> Value::to_unsigned() const noexcept {
    if (!is_number() || form_ == Form::Negative) return {};
    if (form_ == Form::Natural) return bits_;
    if (real_ >= 0 && real_ < 0x1p64 && real_ == std::trunc(real_)) return static_cast<std::uint64_t>(real_);
    return {};
}

const Value* Value::find(std::string_view key) const noexcept {
    if (!is_object()) return nullptr;
    for (const Member& member : members_)
        if (member.key == key) return &member.value;
    return nullptr;
}

Value* Value::find(std::string_view key) noexcept {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

const Value& Value::operator[](std::string_view key) const noexcept {
    static const Value absent;
    const Value* value = find(key);
    return value ? *value : absent;
}

Value& Value::set(std::string_view key, Value value) {
    if (Value* present = find(key)) return *present = std::move(value);
    return append(key, std::move(value));
}

Value& Value::append(std::string_view key, Value value) {
    members().push_back({std::string(key), std::move(value)});
    return members_.back().value;
}

bool Value::operator==(const Value& other) const noexcept {
    if (kind_ != other.kind_) return false;
    switch (kind_) {
    case Kind::Null: return true;
    case Kind::Bool: return bits_ == other.bits_;
    case Kind::String: return string_ == other.string_;
    case Kind::List: return items_ == other.items_;
    case Kind::Object: return members_ == other.members_;
    case Kind::Number: break;
    }
    return number() == other.number() && to_signed() == other.to_signed() && to_unsigned() == other.to_unsigned();
}

std::string summary(const Value& value) {
    switch (value.kind()) {
    case Value::Kind::Null: return "null";
    case Value::Kind::Bool: return value.boolean() ? "true" : "false";
    case Value::Kind::String: return "the text " + quote(value.string());
    case Value::Kind::List: return "a list of " + std::to_string(value.items().size());
    case Value::Kind::Object: return "an object";
    case Value::Kind::Number: break;
    }
    if (const auto whole = value.to_signed()) return std::to_string(*whole);
    if (const auto whole = value.to_unsigned()) return std::to_string(*whole);
    return number_text(value.number());
}

} // namespace orrery::reflect
