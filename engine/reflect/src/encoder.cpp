#include "numbers.hpp"

#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/unknown_keys.hpp>

#include <algorithm>

namespace orrery::reflect {
namespace {

Value integer_value(const Type& type, const void* object) {
    const std::int64_t bits = type.read_integer(object);
    return type.is_signed ? Value(bits) : Value(static_cast<std::uint64_t>(bits));
}

bool has_default(const Type& owner, const Field& field, const void* object) {
    const Object blank(owner);
    return hash(*field.type, field.in(object)) == hash(*field.type, field.in(blank.data()));
}

} // namespace

Value Encoder::write(const Type& type, const void* object, Range range) {
    if (type.dump) return type.dump(object, *this);
    switch (type.kind) {
    case Kind::Bool: return *static_cast<const bool*>(object);
    case Kind::Any: return *static_cast<const Value*>(object);
    case Kind::Struct: return write_fields(type, object);
    case Kind::Entity: return write_entity(object);
    case Kind::Optional: return type.length(object) ? write(type.element(), type.at(object, 0), range) : Value();
    case Kind::String: {
        const auto& text = *static_cast<const std::string*>(object);
        if (purpose_ == Purpose::Save && !is_utf8(text)) refuse("the text " + quote(text) + " is not UTF-8");
        return text;
    }
    case Kind::Integer: {
        const Value number = integer_value(type, object);
        return write_number(number, contains(range, number.number()), range);
    }
    case Kind::Float: {
        const auto write_as = [&](auto number) { return write_number(number, contains(range, number), range); };
        return type.size == sizeof(float) ? write_as(*static_cast<const float*>(object))
                                          : write_as(*static_cast<const double*>(object));
    }
    case Kind::Enum:
        for (const Enumerator& enumerator : type.enumerators)
            if (enumerator.value == type.read_integer(object)) return enumerator.name;
        refuse("the value " + summary(integer_value(type, object)) + " of " + quote(type.name) + " has no name");
        return integer_value(type, object);
    case Kind::List:
    case Kind::Array:
    case Kind::Vector:
    case Kind::Quaternion: {
        Value::List items(type.length(object));
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::size_t first = problems.size();
            items[i] = write(type.element(), type.at(object, i), range);
            if (problems.size() != first) locate(first, '[' + std::to_string(i) + ']');
        }
        if (type.kind == Kind::Quaternion && std::ranges::count(items, Value(0)) == 4)
            refuse("expected a quaternion that is not all zeros; no rotation is [0, 0, 0, 1]");
        return items;
    }
    case Kind::Map: {
        Value map = Value::object();
        for (const auto& [key, entry] : type.entries(object)) {
            const std::size_t first = problems.size();
            if (!is_utf8(key)) refuse("the key is not UTF-8");
            map.append(key, write(type.element(), entry, range));
            locate(first, key);
        }
        return map;
    }
    case Kind::Opaque: break;
    }
    refuse("the type " + quote(type.name) + " is not reflected");
    return {};
}

Value Encoder::write_fields(const Type& type, const void* object) {
    if (type.transparent) return write(*type.fields[0].type, type.fields[0].in(object), type.fields[0].range);
    Value out = Value::object();
    out.members().reserve(type.fields.size());
    const UnknownKeys* kept = nullptr;
    for (const Field& field : type.fields) {
        if (field.role == Role::Kept) kept = static_cast<const UnknownKeys*>(field.in(object));
        if (!field.is_named()) continue;
        if (purpose_ == Purpose::Dump ? !field.is_shown() : !field.is_state()) continue;
        if (field.role == Role::Computed) {
            Object result(*field.type);
            field.get(object, result.data());
            out.append(field.name, write(*field.type, result.data()));
            continue;
        }
        const std::size_t first = problems.size();
        Value value = write(*field.type, field.in(object), field.range);
        // A default that no file can hold, such as an infinite limit, is saved by leaving it out.
        if ((field.role == Role::Hidden || problems.size() != first) && has_default(type, field, object)) {
            problems.resize(first);
            continue;
        }
        locate(first, field.name);
        out.append(field.name, std::move(value));
    }
    if (kept && !kept->empty()) put_back(*kept, type.members(const_cast<void*>(object)), out);
    return out;
}

Value Encoder::write_member(std::string_view key, const Type& type, const void* object) {
    const std::size_t first = problems.size();
    Value value = write(type, object);
    locate(first, key);
    return value;
}

void Encoder::put_back(const UnknownKeys& keys, std::span<const Part> roots, Value& written) {
    UnknownKeys lost;
    restore(follow(keys, roots, lost), written);
    if (purpose_ != Purpose::Save) return;
    for (const UnknownKey& key : lost) {
        problems.push_back(
            {Severity::Warning,
             {},
             "the unknown field " + quote(key.key) +
                 " is not saved: the item that was loaded here is gone, or can no longer be told apart"});
        for (auto step = key.path.rbegin(); step != key.path.rend(); ++step)
            locate(problems.size() - 1, step->is_string() ? step->string() : '[' + summary(*step) + ']');
    }
}

Value Encoder::write_number(Value number, bool in_range, Range range) {
    if (!std::isfinite(number.number()))
        refuse("expected a finite number, found " + summary(number));
    else if (!in_range)
        refuse("expected a number" + range_text(range) + ", found " + summary(number));
    return number;
}

Value Encoder::write_entity(const void*) {
    return {};
}

void Encoder::refuse(std::string message) {
    if (purpose_ == Purpose::Save) problems.push_back({Severity::Error, {}, std::move(message)});
}

// Paths are built on the way back out, so that values without a problem pay nothing for them.
void Encoder::locate(std::size_t first_problem, std::string_view step) {
    for (std::size_t i = first_problem; i < problems.size(); ++i) {
        std::string& path = problems[i].path;
        path = printable(step).append(path.empty() || path[0] == '[' ? "" : ".").append(path);
    }
}

} // namespace orrery::reflect
