#include "archive/value_writer.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/reflect/object.hpp>

namespace orrery::replay {
namespace {

using reflect::Kind;
using reflect::Type;
using reflect::Value;

void check_written_depth(int depth) {
    if (depth > max_value_depth) throw Error("it is nested more than " + std::to_string(max_value_depth) + " deep");
}

} // namespace

bool is_raw(const Type& type) {
    if (type.stand_in.type || type.restored) return false;
    if (is_packed(type.kind)) return is_raw(type.element());
    return type.kind == Kind::Integer || type.kind == Kind::Float || type.kind == Kind::Entity;
}

void ValueWriter::write(const Type& type, const void* object, int depth) {
    check_written_depth(depth);
    if (type.stand_in.type) {
        reflect::Object stand_in(type.stand_in.type());
        type.stand_in.get(object, stand_in.data());
        return write(stand_in.type(), stand_in.data(), depth + 1);
    }
    switch (type.kind) {
    case Kind::String: return out_.text(*static_cast<const std::string*>(object));
    case Kind::Any: return write_any(*static_cast<const Value*>(object), depth);
    case Kind::Struct: return write_struct(type, object, depth);
    case Kind::Map:
        out_.number(type.length(object));
        for (const auto& [key, entry] : type.entries(object)) {
            out_.text(key);
            write(type.element(), entry, depth + 1);
        }
        return;
    default: break;
    }
    if (!is_sequence(type.kind)) return out_.raw(object, type.size);

    const Type& element = type.element();
    const std::size_t length = type.length(object);
    if (!is_packed(type.kind)) out_.number(length);
    if (length != 0 && is_raw(element)) return out_.raw(type.at(object, 0), length * element.size);
    for (std::size_t i = 0; i < length; ++i) write(element, type.at(object, i), depth + 1);
}

void ValueWriter::write_struct(const Type& type, const void* object, int depth) {
    const std::size_t begin = out_.bytes.size();
    for (const reflect::Field& field : type.fields)
        if (field.is_state()) write(*field.type, field.in(object), depth + 1);
    if (!type.parts) {
        if (out_.bytes.size() == begin) out_.number(0);
        return;
    }
    const std::vector<reflect::Part> parts = type.parts(const_cast<void*>(object));
    out_.number(parts.size());
    for (const reflect::Part& part : parts) {
        out_.text(part.key);
        out_.number(schema_.declare(*part.type));
        write(*part.type, part.value, depth + 1);
    }
}

void ValueWriter::write_any(const Value& value, int depth) {
    check_written_depth(depth);
    switch (value.kind()) {
    case Value::Kind::Null: return out_.fixed(ValueTag::Null);
    case Value::Kind::Bool: return out_.fixed(value.boolean() ? ValueTag::True : ValueTag::False);
    case Value::Kind::String: out_.fixed(ValueTag::String); return out_.text(value.string());
    case Value::Kind::Number:
        if (!value.is_integer()) {
            out_.fixed(ValueTag::Real);
            return out_.fixed(value.number());
        }
        out_.fixed(value.to_unsigned() ? ValueTag::Natural : ValueTag::Negative);
        return out_.number(value.to_unsigned().value_or(~static_cast<std::uint64_t>(value.to_signed().value_or(0))));
    case Value::Kind::List:
        out_.fixed(ValueTag::List);
        out_.number(value.items().size());
        for (const Value& item : value.items()) write_any(item, depth + 1);
        return;
    case Value::Kind::Object:
        out_.fixed(ValueTag::Object);
        out_.number(value.members().size());
        for (const reflect::Member& member : value.members()) {
            out_.text(member.key);
            write_any(member.value, depth + 1);
        }
        return;
    }
}

} // namespace orrery::replay
