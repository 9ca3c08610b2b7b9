// A file describes the types of its values, so that it can be read by code whose types differ, or that has none.
#pragma once

#include "archive/bytes.hpp"

#include <orrery/reflect/type.hpp>

#include <deque>
#include <map>

namespace orrery::replay {

/// Past the nesting of any file of content, with the structs around it.
inline constexpr int max_value_depth = 600;

/// A type as it was when a file was written. Types are numbered from 0.
struct SavedType {
    struct Field {
        std::string name;
        std::uint32_t type = 0;
    };

    reflect::Kind kind = reflect::Kind::Struct;
    std::uint8_t size = 0; ///< of a number
    bool is_signed = false;
    bool has_parts = false;
    bool transparent = false;
    std::uint32_t count = 0;
    std::uint32_t element = 0;
    std::vector<Field> fields;
    std::vector<reflect::Enumerator> enumerators;
};

/// Whether `count` elements of it lie side by side, with no length before them.
constexpr bool is_packed(reflect::Kind kind) {
    return kind == reflect::Kind::Array || kind == reflect::Kind::Vector || kind == reflect::Kind::Quaternion;
}

constexpr bool is_sequence(reflect::Kind kind) {
    return is_packed(kind) || kind == reflect::Kind::List || kind == reflect::Kind::Optional;
}

constexpr bool is_number(reflect::Kind kind) {
    return kind == reflect::Kind::Integer || kind == reflect::Kind::Float || kind == reflect::Kind::Enum;
}

class SchemaWriter {
public:
    /// Its number, the same each time.
    std::uint32_t declare(const reflect::Type& type);
    /// Writes the types that were declared since the last call. A reader needs them before their values.
    void write_new(Output& out);

private:
    std::deque<SavedType> types_;
    std::map<const reflect::Type*, std::uint32_t> numbers_;
    std::size_t written_ = 0;
};

class Schema {
public:
    /// Adds what one `write_new` wrote.
    void read_more(Input& in);
    /// Throws Unreadable if there is none of that number.
    const SavedType& operator[](std::uint64_t number) const;

private:
    std::deque<SavedType> types_;
};

} // namespace orrery::replay
