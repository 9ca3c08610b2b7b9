#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::reflect {

struct Member;

/// A tree of plain data that belongs to no file format. Objects keep the order of their keys.
/// Asking for a kind that it does not hold is a programmer's mistake, and throws std::logic_error.
class Value {
public:
    enum class Kind : std::uint8_t { Null, Bool, Number, String, List, Object };
    using List = std::vector<Value>;
    using Members = std::vector<Member>;

    Value() noexcept : bits_(0) {}
    Value(std::same_as<bool> auto value) noexcept : bits_(value), kind_(Kind::Bool) {}
    template <std::integral T>
        requires(!std::same_as<T, bool>)
    Value(T value) noexcept
        : bits_(static_cast<std::uint64_t>(value)),
          kind_(Kind::Number),
          form_(std::signed_integral<T> && static_cast<std::int64_t>(value) < 0 ? Form::Negative : Form::Natural) {}
    Value(double value) noexcept : real_(value), kind_(Kind::Number), form_(Form::Real) {}
    /// Holds the shortest decimal that reads back as this float, so 0.1f is written as 0.1.
    Value(float value) noexcept;
    Value(std::string text) noexcept;
    Value(std::string_view text);
    Value(const char* text);
    Value(List items) noexcept;
    Value(Members members) noexcept;
    /// An empty list, and an object with no keys.
    static Value list() noexcept;
    static Value object() noexcept;

    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(Value other) noexcept;
    ~Value() {
        if (kind_ >= Kind::String) release();
    }

    Kind kind() const noexcept { return kind_; }
    bool is_null() const noexcept { return kind_ == Kind::Null; }
    bool is_bool() const noexcept { return kind_ == Kind::Bool; }
    bool is_number() const noexcept { return kind_ == Kind::Number; }
    /// Whether it was made from an integer, as opposed to a floating-point number that may be whole.
    bool is_integer() const noexcept { return is_number() && form_ != Form::Real; }
    bool is_string() const noexcept { return kind_ == Kind::String; }
    bool is_list() const noexcept { return kind_ == Kind::List; }
    bool is_object() const noexcept { return kind_ == Kind::Object; }

    bool boolean() const { return expect(Kind::Bool), bits_ != 0; }
    double number() const;
    /// The number, if this is one that is whole and fits.
    std::optional<std::int64_t> to_signed() const noexcept;
    std::optional<std::uint64_t> to_unsigned() const noexcept;
    const std::string& string() const { return expect(Kind::String), string_; }
    const List& items() const { return expect(Kind::List), items_; }
    List& items() { return expect(Kind::List), items_; }
    const Members& members() const { return expect(Kind::Object), members_; }
    Members& members() { return expect(Kind::Object), members_; }

    /// The value of a key; null if it is absent or this is no object. Linear in the number of keys.
    const Value* find(std::string_view key) const noexcept;
    Value* find(std::string_view key) noexcept;
    /// The same, giving a null Value for what is absent, so that look-ups chain.
    const Value& operator[](std::string_view key) const noexcept;
    /// Replaces a key's value in place, or adds the key at the end.
    Value& set(std::string_view key, Value value);
    /// Adds a key that the caller knows to be absent, in constant time.
    Value& append(std::string_view key, Value value);

    /// Where a reader found it: keys and values are numbered together from 1 in reading order. 0 if it was not read.
    std::uint32_t origin() const noexcept { return origin_; }
    void set_origin(std::uint32_t origin) noexcept { origin_ = origin; }

    /// Compares content and the order of keys, not origins. 1 equals 1.0.
    bool operator==(const Value& other) const noexcept;

private:
    enum class Form : std::uint8_t { Natural, Negative, Real };

    void expect(Kind kind) const {
        if (kind_ != kind) wrong_kind();
    }
    [[noreturn]] void wrong_kind() const;
    void take(Value&& other) noexcept;
    void release() noexcept;

    union {
        std::uint64_t bits_;
        double real_;
        std::string string_;
        List items_;
        Members members_;
    };
    std::uint32_t origin_ = 0;
    Kind kind_ = Kind::Null;
    Form form_ = Form::Natural;
};

/// One key of an object, with its value.
struct Member {
    std::string key;
    Value value;

    bool operator==(const Member&) const = default;
};

/// A few words for a message: `the text "fast"`, `a list of 2`, `1.5`.
std::string summary(const Value& value);

} // namespace orrery::reflect
