#include <orrery/reflect/hash.hpp>
#include <orrery/reflect/type.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace orrery::reflect {
namespace {

void add_bytes(Hasher& hasher, const void* bytes, std::size_t size) {
    for (std::size_t done = 0; done < size; done += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const char*>(bytes) + done, std::min<std::size_t>(8, size - done));
        hasher.add(word);
    }
}

} // namespace

void Hasher::add_text(std::string_view text) {
    add(text.size());
    add_bytes(*this, text.data(), text.size());
}

void Hasher::add_value(const Value& value) {
    add(static_cast<std::uint64_t>(value.kind()));
    switch (value.kind()) {
    case Value::Kind::Null: return;
    case Value::Kind::Bool: return add(value.boolean());
    case Value::Kind::String: return add_text(value.string());
    case Value::Kind::Number:
        // The double tells reals apart, and the integer those beyond 2^53. 1 and 1.0 are one number.
        add(std::bit_cast<std::uint64_t>(value.number()));
        return add(value.to_unsigned().value_or(static_cast<std::uint64_t>(value.to_signed().value_or(0))));
    case Value::Kind::List:
        add(value.items().size());
        for (const Value& item : value.items()) add_value(item);
        return;
    case Value::Kind::Object:
        add(value.members().size());
        for (const Member& member : value.members()) {
            add_text(member.key);
            add_value(member.value);
        }
        return;
    }
}

void Hasher::add_object(const Type& type, const void* object) {
    switch (type.kind) {
    case Kind::Bool:
    case Kind::Integer:
    case Kind::Float:
    case Kind::Enum: return add(static_cast<std::uint64_t>(type.read_integer(object)));
    case Kind::Entity:
    case Kind::Vector:
    case Kind::Quaternion: return add_bytes(*this, object, type.size);
    case Kind::String: return add_text(*static_cast<const std::string*>(object));
    case Kind::Any: return add_value(*static_cast<const Value*>(object));
    case Kind::Struct:
        for (const Field& field : type.fields)
            if (field.is_state()) add_object(*field.type, field.in(object));
        if (!type.parts) return;
        for (const Part& part : type.parts(const_cast<void*>(object))) {
            add_text(part.key);
            add_object(*part.type, part.value);
        }
        return;
    case Kind::List:
    case Kind::Array:
    case Kind::Optional:
        add(type.length(object));
        for (std::size_t i = 0, n = type.length(object); i < n; ++i) add_object(type.element(), type.at(object, i));
        return;
    case Kind::Map:
        add(type.length(object));
        for (const auto& [key, entry] : type.entries(object)) {
            add_text(key);
            add_object(type.element(), entry);
        }
        return;
    case Kind::Opaque: return;
    }
}

std::uint64_t hash(const Type& type, const void* object) {
    Hasher hasher;
    hasher.add_object(type, object);
    return hasher.value();
}

} // namespace orrery::reflect
