#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/value.hpp>

namespace orrery {

/// A value on its way between a script and C++, in no language's terms. It owns nothing, and is good for one call.
/// An entity is the whole number of its `bits()`, and no entity is Nil.
class ScriptValue {
public:
    enum class Kind : std::uint8_t { Nil, Bool, Integer, Real, Text, Data };

    ScriptValue() = default;
    explicit ScriptValue(std::same_as<bool> auto value) : kind_(Kind::Bool), integer_(value) {}
    explicit ScriptValue(std::int64_t value) : kind_(Kind::Integer), integer_(value) {}
    explicit ScriptValue(double value) : kind_(Kind::Real), real_(value) {}
    explicit ScriptValue(std::string_view text)
        : kind_(Kind::Text), size_(static_cast<std::uint32_t>(text.size())), text_(text.data()) {}
    explicit ScriptValue(Entity entity)
        : kind_(entity ? Kind::Integer : Kind::Nil), integer_(static_cast<std::int64_t>(entity.bits())) {}
    /// Looks at `value`, which must outlive it. Only a list or an object gives Data.
    static ScriptValue view(const reflect::Value& value);

    Kind kind() const { return kind_; }
    bool is_nil() const { return kind_ == Kind::Nil; }
    bool is_number() const { return kind_ == Kind::Integer || kind_ == Kind::Real; }

    // Each is for its own kind only, but that `number` takes an Integer too.

    bool boolean() const { return integer_ != 0; }
    std::int64_t integer() const { return integer_; }
    double number() const { return kind_ == Kind::Real ? real_ : static_cast<double>(integer_); }
    std::string_view text() const { return {text_, size_}; }
    const reflect::Value& data() const { return *data_; }

    /// A copy that owns what it holds.
    reflect::Value to_value() const;

private:
    Kind kind_ = Kind::Nil;
    std::uint32_t size_ = 0;
    union {
        std::int64_t integer_ = 0;
        double real_;
        const char* text_;
        const reflect::Value* data_;
    };
};

} // namespace orrery
