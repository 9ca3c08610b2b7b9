#include "archive/untyped_reader.hpp"

#include "archive/value_writer.hpp"

#include <algorithm>

namespace orrery::replay {
namespace {

using reflect::Kind;
using reflect::Value;

Value read_any(Input& in, int depth) {
    check_read_depth(depth);
    in.spend(sizeof(Value));
    switch (in.fixed<ValueTag>()) {
    case ValueTag::Null: return {};
    case ValueTag::False: return false;
    case ValueTag::True: return true;
    case ValueTag::Natural: return in.number();
    case ValueTag::Negative: return static_cast<std::int64_t>(~in.number());
    case ValueTag::Real: return in.fixed<double>();
    case ValueTag::String: return in.text();
    case ValueTag::List: {
        Value list = Value::list();
        for (std::size_t left = in.count(); left != 0; --left) list.items().push_back(read_any(in, depth + 1));
        return list;
    }
    case ValueTag::Object: {
        Value object = Value::object();
        for (std::size_t left = in.count(); left != 0; --left) {
            const std::string_view key = in.text();
            object.append(key, read_any(in, depth + 1));
        }
        return object;
    }
    }
    throw_damaged("a value is of no known kind");
}

Value read_untyped_struct(const Schema& schema, const SavedType& type, Input& in, int depth) {
    Value object = Value::object();
    for (const auto& [name, number] : type.fields) {
        in.spend(name.size());
        object.append(name, read_untyped(schema, schema[number], in, depth));
    }
    if (type.fields.empty() && !type.has_parts) in.raw(1);
    for (std::size_t left = type.has_parts ? in.count() : 0; left != 0; --left) {
        const std::string_view key = in.text();
        object.append(key, read_untyped(schema, schema[in.number()], in, depth));
    }
    if (type.transparent && object.members().size() == 1) return std::move(object.members()[0].value);
    return object;
}

} // namespace

void check_read_depth(int depth) {
    if (depth > max_value_depth) throw_damaged("a value is nested too deep");
}

std::int64_t read_integer(const SavedType& type, Input& in) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, in.raw(type.size).data(), type.size);
    const int unused = 64 - 8 * type.size;
    return type.is_signed ? static_cast<std::int64_t>(bits << unused) >> unused : static_cast<std::int64_t>(bits);
}

Value read_untyped(const Schema& schema, const SavedType& type, Input& in, int depth) {
    check_read_depth(depth);
    in.spend(sizeof(Value));
    switch (type.kind) {
    case Kind::Bool: return in.fixed<std::uint8_t>() != 0;
    case Kind::Float: return type.size == sizeof(float) ? Value(in.fixed<float>()) : Value(in.fixed<double>());
    case Kind::String: return in.text();
    case Kind::Entity: return in.fixed<std::uint64_t>();
    case Kind::Any: return read_any(in, depth);
    case Kind::Struct: return read_untyped_struct(schema, type, in, depth + 1);
    case Kind::Integer:
    case Kind::Enum: {
        const std::int64_t value = read_integer(type, in);
        const auto named = std::ranges::find(type.enumerators, value, &reflect::Enumerator::value);
        if (named == type.enumerators.end())
            return type.is_signed ? Value(value) : Value(static_cast<std::uint64_t>(value));
        in.spend(named->name.size());
        return named->name;
    }
    case Kind::Map: {
        Value map = Value::object();
        for (std::size_t left = in.count(); left != 0; --left) {
            const std::string_view key = in.text();
            map.append(key, read_untyped(schema, schema[type.element], in, depth + 1));
        }
        return map;
    }
    default: break;
    }
    Value::List items;
    for (std::size_t left = is_packed(type.kind) ? type.count : in.count(); left != 0; --left)
        items.push_back(read_untyped(schema, schema[type.element], in, depth + 1));
    if (type.kind != Kind::Optional) return items;
    return items.empty() ? Value() : std::move(items[0]);
}

} // namespace orrery::replay
