#include <orrery/reflect.hpp>

#include <algorithm>
#include <stdexcept>

namespace orrery::reflect {
namespace {

std::size_t round_up(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

void destroy_fields(const Type& type, void* object, std::size_t count) {
    while (count-- > 0) type.fields[count].type->destroy(type.fields[count].in(object));
}

// If a field throws, those before it are destroyed, as in a compiled constructor.
template <class Begin>
void begin_fields(const Type& type, void* place, Begin begin) {
    std::size_t done = 0;
    try {
        for (; done < type.fields.size(); ++done) begin(type.fields[done]);
    } catch (...) {
        destroy_fields(type, place, done);
        throw;
    }
}

void construct(const Type& type, void* place) {
    begin_fields(type, place, [&](const Field& field) { field.type->construct(field.in(place)); });
    try {
        Decoder decoder;
        for (const Field& field : type.fields)
            if (!field.initial.is_null()) decoder.read(*field.type, field.in(place), field.initial);
    } catch (...) {
        destroy_fields(type, place, type.fields.size());
        throw;
    }
}

void copy(const Type& type, void* place, const void* from) {
    begin_fields(type, place, [&](const Field& field) { field.type->copy(field.in(place), field.in(from)); });
}

void move(const Type& type, void* place, void* from) {
    begin_fields(type, place, [&](const Field& field) { field.type->move(field.in(place), field.in(from)); });
}

void destroy(const Type& type, void* object) {
    destroy_fields(type, object, type.fields.size());
}

void check_default(const Type& owner, const Field& field) {
    const std::string place = quote(owner.name) + ": the field " + quote(field.name);
    if (!field.type->lifecycle.construct || !field.type->lifecycle.move)
        throw std::invalid_argument(place + " has a type that cannot be made and moved");
    Object sample(*field.type);
    Decoder decoder;
    decoder.read(*field.type, sample.data(), field.initial, field.range);
    if (!decoder.problems.empty())
        throw std::invalid_argument(place + " has a bad default: " + decoder.problems.front().message);
}

} // namespace

TypeBuilder::TypeBuilder(std::string_view name)
    : type_{.name = std::string(name),
            .kind = Kind::Struct,
            .trivial = true,
            .lifecycle = {construct, copy, move, destroy}} {}

TypeBuilder& TypeBuilder::doc(std::string_view text) {
    type_.doc = text;
    return *this;
}

TypeBuilder& TypeBuilder::category(std::string_view text) {
    type_.category = text;
    return *this;
}

TypeBuilder& TypeBuilder::formerly(std::string_view key) {
    type_.former_keys.emplace_back(key);
    return *this;
}

FieldOptions TypeBuilder::field(std::string_view name, const Type& type, Value initial) {
    const std::size_t offset = round_up(type_.size, type.alignment);
    type_.fields.push_back({.name = std::string(name), .type = &type, .offset = offset, .initial = std::move(initial)});
    type_.size = offset + type.size;
    type_.alignment = std::max(type_.alignment, type.alignment);
    type_.trivial = type_.trivial && type.trivial;
    if (!type.lifecycle.copy) type_.lifecycle.copy = nullptr;
    return {type_, type_.fields.size() - 1};
}

Type TypeBuilder::build() const {
    Type type = type_;
    type.size = round_up(std::max<std::size_t>(type.size, 1), type.alignment);
    detail::finish(type);
    for (const Field& field : type.fields) check_default(type, field);
    return type;
}

} // namespace orrery::reflect
