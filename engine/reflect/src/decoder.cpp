// Reading structs and containers. Numbers and enums are in decode_scalars.cpp.
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::reflect {
namespace {

constexpr std::size_t by_key = ~std::size_t{0};

std::string list_shape(const Type& type) {
    if (type.kind == Kind::List) return "a list";
    if (type.kind == Kind::Array) return "a list of " + std::to_string(type.count);
    return type.count == 3 ? "a list of 2 or 3 numbers" : "a list of " + std::to_string(type.count) + " numbers";
}

bool takes_length(const Type& type, std::size_t length) {
    return type.kind == Kind::List || length == type.count ||
           (type.kind == Kind::Vector && type.count == 3 && length == 2);
}

/// Another key of the object that names the same field as `member` and is to be preferred to it, or null.
const Member* rival(const Type& type, const Field& field, const Value& object, const Member& member) {
    if (field.former_names.empty() || member.key == field.name) return nullptr;
    for (const Member& other : object.members())
        if (other.key == field.name || (&other < &member && type.find(other.key) == &field)) return &other;
    return nullptr;
}

} // namespace

class Decoder::Descent {
public:
    Descent(Decoder& decoder, Step step) : steps_(decoder.steps_) { steps_.push_back(step); }
    Descent(const Descent&) = delete;
    ~Descent() { steps_.pop_back(); }

private:
    std::vector<Step>& steps_;
};

void Decoder::read(const Type& type, void* object, const Value& value, Range range) {
    if (value.is_null()) {
        if (type.kind == Kind::Optional) type.container.reset(object, 0);
        return;
    }
    if (type.load) return type.load(object, value, *this);
    switch (type.kind) {
    case Kind::Bool:
        if (!value.is_bool()) return expected("true or false", value);
        *static_cast<bool*>(object) = value.boolean();
        return;
    case Kind::String:
        if (!value.is_string()) return expected("text in quotes", value);
        *static_cast<std::string*>(object) = value.string();
        return;
    case Kind::Optional:
        if (type.length(object) == 0) type.container.reset(object, 1);
        return read(type.element(), type.at(object, 0), value, range);
    case Kind::Any: *static_cast<Value*>(object) = value; return;
    case Kind::Integer: return read_integer(type, object, value, range);
    case Kind::Float: return read_float(type, object, value, range);
    case Kind::Enum: return read_enum(type, object, value);
    case Kind::Struct: return read_fields(type, object, value);
    case Kind::List:
    case Kind::Array:
    case Kind::Vector: return read_elements(type, object, value, range);
    case Kind::Quaternion: return read_quaternion(type, object, value);
    case Kind::Map: return read_map(type, object, value, range);
    case Kind::Entity: return read_entity(object, value);
    case Kind::Opaque: return error(value, "the type " + quote(type.name) + " is not reflected");
    }
}

void Decoder::read_member(std::string_view key, const Type& type, void* object, const Value& value, Range range) {
    const Descent descent(*this, {key, by_key});
    read(type, object, value, range);
}

void Decoder::read_item(std::size_t index, const Type& type, void* object, const Value& value, Range range) {
    const Descent descent(*this, {{}, index});
    read(type, object, value, range);
}

void Decoder::read_fields(const Type& type, void* object, const Value& value) {
    if (type.transparent) return read(*type.fields[0].type, type.fields[0].in(object), value, type.fields[0].range);
    if (!value.is_object()) return expected("an object", value);

    const std::size_t first_unknown = unknown.size();
    // Computed fields go first, so that the stored ones, which are exact, have the last word.
    for (const Field& field : type.fields) {
        if (field.role != Role::Computed) continue;
        for (const Member& member : value.members()) {
            if (member.value.is_null() || type.find(member.key) != &field) continue;
            Object given(*field.type);
            field.get(object, given.data());
            read_member(member.key, *field.type, given.data(), member.value, field.range);
            if (field.set) field.set(object, given.data());
        }
    }
    for (const Member& member : value.members()) {
        const Field* field = type.find(member.key);
        if (!field) {
            if (!type.find_migration(member.key)) keep_unknown(type, member);
        } else if (const Member* other = rival(type, *field, value, member))
            error(member.value, quote(member.key) + " is a former name of " + quote(field->name) +
                                    (other->key == field->name ? "" : ", as is " + quote(other->key)) +
                                    "; give only one");
        else if (field->is_state())
            read_member(field->name, *field->type, field->in(object), member.value, field->range);
    }
    for (const Migration& migration : type.migrations) {
        const Value& given = value[migration.name];
        if (given.is_null()) continue;
        Object old(*migration.type);
        const std::size_t known_problems = problems.size();
        read_member(migration.name, *migration.type, old.data(), given);
        if (!failed(known_problems)) migration.apply(object, old.data());
    }
    if (unknown.size() == first_unknown) return;
    if (const auto keeper = std::ranges::find(type.fields, Role::Kept, &Field::role); keeper != type.fields.end()) {
        auto& kept = *static_cast<UnknownKeys*>(keeper->in(object));
        kept = take_unknown(first_unknown);
        anchor(kept, type.members(object));
    }
}

UnknownKeys Decoder::take_unknown(std::size_t first) {
    UnknownKeys taken;
    for (UnknownKey& key : std::span(unknown).subspan(first)) {
        key.path.erase(key.path.begin(), key.path.begin() + std::min(std::ssize(steps_), std::ssize(key.path)));
        taken.push_back(std::move(key));
    }
    unknown.resize(first);
    sort_by_path(taken);
    return taken;
}

void Decoder::read_elements(const Type& type, void* object, const Value& value, Range range) {
    if (!value.is_list() || !takes_length(type, value.items().size())) return expected(list_shape(type), value);
    const Value::List& items = value.items();
    if (type.kind == Kind::List) type.container.reset(object, items.size());
    const Type& element = type.element();
    for (std::size_t i = 0; i < items.size(); ++i) read_item(i, element, type.at(object, i), items[i], range);
}

void Decoder::read_map(const Type& type, void* object, const Value& value, Range range) {
    if (!value.is_object()) return expected("an object", value);
    type.container.reset(object, 0);
    for (const auto& [key, entry] : value.members())
        read_member(key, type.element(), type.container.insert(object, key), entry, range);
}

void Decoder::read_entity(void*, const Value& value) {
    error(value, "an entity cannot be named here");
}

void Decoder::keep_unknown(const Type& owner, const Member& member) {
    Value::List steps;
    for (const Step& step : steps_) steps.push_back(step.index == by_key ? Value(step.key) : Value(step.index));
    unknown.push_back({std::move(steps), member.key, member.value});

    if (!warned_.emplace(&owner, member.key).second) return;
    std::vector<std::string_view> names;
    for (const Field& field : owner.fields)
        if (field.is_shown()) names.push_back(field.name);
    const std::uint32_t key_origin = member.value.origin() ? member.value.origin() - 1 : 0;
    problems.push_back({Severity::Warning, path(),
                        "unknown field " + quote(member.key) + suggestion(member.key, names) + "; it is kept",
                        key_origin});
}

void Decoder::error(const Value& at, std::string message) {
    problems.push_back({Severity::Error, path(), std::move(message), at.origin()});
}

void Decoder::warning(const Value& at, std::string message) {
    problems.push_back({Severity::Warning, path(), std::move(message), at.origin()});
}

void Decoder::expected(std::string_view what, const Value& found) {
    error(found, "expected " + std::string(what) + ", found " + summary(found));
}

bool Decoder::failed(std::size_t first) const {
    return std::ranges::count(std::span(problems).subspan(first), Severity::Error, &Problem::severity) != 0;
}

std::string Decoder::path() const {
    std::string text;
    for (const Step& step : steps_) {
        if (step.index != by_key)
            text.append("[").append(std::to_string(step.index)).append("]");
        else
            text.append(text.empty() ? "" : ".").append(printable(step.key.substr(0, 80)));
    }
    return text;
}

} // namespace orrery::reflect
