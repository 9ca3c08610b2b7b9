#include "field_path.hpp"

#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/scene_decoder.hpp>

#include <algorithm>
#include <charconv>
#include <format>

namespace orrery::scripting {
namespace {

using reflect::Field;
using reflect::Kind;
using reflect::Object;
using reflect::quote;
using reflect::Type;
using reflect::Value;

class ComponentDecoder final : public SceneDecoder {
public:
    explicit ComponentDecoder(const ScriptCall& call) : SceneDecoder(call.app().catalog()), call_(call) {}

private:
    void read_entity(void* entity, const Value& value) override { call_.read_entity(*this, entity, value); }

    const ScriptCall& call_;
};

/// A place on the way down a path.
class Walk {
public:
    Walk(std::string_view owner, std::string_view path) : owner_(owner), path_(path) {}

    bool done() const { return end_ == path_.size(); }
    std::string_view next() {
        begin_ = end_ + (path_[end_] == '[' || (end_ != 0 && path_[end_] == '.') ? 1 : 0);
        end_ = std::min(path_.find_first_of(".[", begin_), path_.size());
        const std::string_view step = path_.substr(begin_, end_ - begin_);
        return step.ends_with(']') ? step.substr(0, step.size() - 1) : step;
    }
    std::string_view peek() const { return Walk(*this).next(); }
    std::string whole() const { return up_to(path_.size()); }
    /// Of what the last step was taken in.
    [[noreturn]] void fail(std::string_view problem) const {
        throw Error(std::format("{} {}", up_to(begin_ == 0 ? 0 : begin_ - 1), problem));
    }

private:
    std::string up_to(std::size_t end) const {
        return std::format("{}{}{}", owner_, end == 0 ? "" : ".",
                           reflect::printable(path_.substr(0, std::min(end, 200UZ))));
    }

    std::string_view owner_;
    std::string_view path_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
};

const Field& field_of(const Type& type, Walk& walk) {
    if (type.transparent && !type.find(walk.peek())) return type.fields[0];
    const std::string_view name = walk.next();
    if (const Field* const field = type.find(name); field && field->is_shown()) return *field;
    std::vector<std::string_view> names;
    for (const Field& field : type.fields)
        if (field.is_shown()) names.push_back(field.name);
    walk.fail("has no field " + quote(name) + reflect::suggestion(name, names));
}

std::size_t index_in(std::size_t length, bool has_axes, Walk& walk) {
    const std::string_view step = walk.next();
    std::size_t index = has_axes && step.size() == 1 ? std::string_view("xyzw").find(step) : std::string_view::npos;
    if (index == std::string_view::npos && std::from_chars(step.begin(), step.end(), index).ptr != step.end())
        index = length;
    if (index < length) return index;
    walk.fail(std::format("has no item {}: it has {}, counted from 0{}", quote(step), length,
                          has_axes ? " or named x, y and so on" : ""));
}

std::size_t index_in(const Type& type, const void* object, Walk& walk) {
    return index_in(type.length(object), type.kind == Kind::Vector || type.kind == Kind::Quaternion, walk);
}

/// A variant's alternatives are computed fields, which give a default for those that it does not hold.
bool holds(const Type& type, const void* object, const Field& field) {
    return !type.is_choice || type.parts(const_cast<void*>(object)).front().key == field.name;
}

const void* entry_of(const Type& type, const void* map, std::string_view key) {
    const std::vector<reflect::MapEntry> entries = type.entries(map);
    const auto found = std::ranges::find(entries, key, &reflect::MapEntry::key);
    return found == entries.end() ? nullptr : found->value;
}

void assign(const Type& type, void* object, Object& value) {
    type.destroy(object);
    type.move(object, value.data());
}

Object copy_of(const Type& type, const void* object) {
    return object && type.lifecycle.copy ? Object(type, object) : Object(type);
}

ScriptValue read(ScriptCall& call, const Type& type, const void* object, Walk& walk) {
    if (walk.done()) return call.show(type, object);
    switch (type.kind) {
    case Kind::Struct: {
        const Field& field = field_of(type, walk);
        if (field.is_state()) return read(call, *field.type, field.in(object), walk);
        if (!holds(type, object, field)) return {};
        Object computed(*field.type);
        field.get(object, computed.data());
        return read(call, *field.type, computed.data(), walk);
    }
    case Kind::List:
    case Kind::Array:
    case Kind::Vector:
    case Kind::Quaternion: return read(call, type.element(), type.at(object, index_in(type, object, walk)), walk);
    case Kind::Optional:
        return type.length(object) ? read(call, type.element(), type.at(object, 0), walk) : ScriptValue();
    case Kind::Map: {
        const void* const entry = entry_of(type, object, walk.next());
        return entry ? read(call, type.element(), entry, walk) : ScriptValue();
    }
    case Kind::Any: {
        const Value& value = *static_cast<const Value*>(object);
        return read(call, type,
                    value.is_list() ? &value.items()[index_in(value.items().size(), false, walk)] : &value[walk.next()],
                    walk);
    }
    default: walk.fail("has no field " + quote(walk.next()));
    }
}

void write(ScriptCall& call, const Type& type, void* object, reflect::Range range, Walk& walk, ScriptValue value) {
    if (walk.done()) {
        // Most writes are of this kind, and need no decoder.
        if (type.kind == Kind::Float && type.size == sizeof(float) && !type.load && value.is_number() &&
            std::abs(value.number()) <= std::numeric_limits<float>::max() && value.number() >= range.min &&
            value.number() <= range.max) {
            *static_cast<float*>(object) = static_cast<float>(value.number());
            return;
        }
        Object fresh = copy_of(type, object);
        decode(call, walk.whole(), type, fresh.data(), value, range);
        return assign(type, object, fresh);
    }
    switch (type.kind) {
    case Kind::Struct: {
        const Field& field = field_of(type, walk);
        if (field.is_state()) return write(call, *field.type, field.in(object), field.range, walk, value);
        if (!field.set) walk.fail("works out " + quote(field.name) + " from its other fields, so it cannot be set");
        Object computed(*field.type);
        field.get(object, computed.data());
        write(call, *field.type, computed.data(), field.range, walk, value);
        return field.set(object, computed.data());
    }
    case Kind::List:
    case Kind::Array:
    case Kind::Vector:
        return write(call, type.element(), type.at(object, index_in(type, object, walk)), range, walk, value);
    case Kind::Quaternion: walk.fail("is a rotation, so " + quote(walk.next()) + " cannot be set alone");
    case Kind::Optional: {
        if (type.length(object)) return write(call, type.element(), type.at(object, 0), range, walk, value);
        Object fresh(type);
        type.container.reset(fresh.data(), 1);
        write(call, type, fresh.data(), range, walk, value);
        return assign(type, object, fresh);
    }
    case Kind::Map: {
        const std::string key(walk.next());
        Object fresh = copy_of(type.element(), entry_of(type, object, key));
        write(call, type.element(), fresh.data(), range, walk, value);
        return assign(type.element(), type.container.insert(object, key), fresh);
    }
    case Kind::Any: {
        Value& held = *static_cast<Value*>(object);
        if (held.is_list())
            return write(call, type, &held.items()[index_in(held.items().size(), false, walk)], range, walk, value);
        const std::string_view key = walk.next();
        if (!held.is_object()) walk.fail("has no field " + quote(key));
        Value member = held[key];
        write(call, type, &member, range, walk, value);
        held.set(key, std::move(member));
        return;
    }
    default: walk.fail("has no field " + quote(walk.next()));
    }
}

} // namespace

ScriptValue read_path(ScriptCall& call, std::string_view owner, const Type& type, const void* object,
                      std::string_view path) {
    Walk walk(owner, path);
    return read(call, type, object, walk);
}

void write_path(ScriptCall& call, std::string_view owner, const Type& type, void* object, std::string_view path,
                ScriptValue value) {
    Walk walk(owner, path);
    write(call, type, object, {}, walk, value);
}

void decode(ScriptCall& call, std::string_view what, const Type& type, void* object, ScriptValue value,
            reflect::Range range) {
    ComponentDecoder decoder(call);
    ScriptCall::read(decoder, what, type, object, value, range);
}

} // namespace orrery::scripting
