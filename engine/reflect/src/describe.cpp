#include <orrery/reflect/text.hpp>
#include <orrery/reflect/type_of.hpp>
#include <orrery/reflect/unknown_keys.hpp>

#include <algorithm>
#include <stdexcept>

namespace orrery::reflect {

FieldOptions& FieldOptions::doc(std::string_view text) {
    field().doc = text;
    return *this;
}

FieldOptions& FieldOptions::range(double min, double max) {
    field().range = {min, max};
    return *this;
}

FieldOptions& FieldOptions::rename(std::string_view key) {
    field().name = key;
    return *this;
}

FieldOptions& FieldOptions::formerly(std::string_view key) {
    field().former_names.emplace_back(key);
    return *this;
}

FieldOptions& FieldOptions::asset(std::string_view kind) {
    field().asset = kind;
    return *this;
}

FieldOptions& FieldOptions::partner() {
    if (field().get || field().type->kind != Kind::Entity)
        throw std::invalid_argument(quote(owner_->name) + ": the field " + quote(field().name) + " is no Entity");
    field().is_partner = true;
    return *this;
}

FieldOptions& FieldOptions::reported() {
    if (!field().get) field().role = Role::Reported;
    return *this;
}

FieldOptions& FieldOptions::hidden() {
    field().role = field().get ? Role::Transient : Role::Hidden;
    return *this;
}

FieldOptions& FieldOptions::transient() {
    field().role = Role::Transient;
    return *this;
}

FieldOptions& FieldOptions::keeps_unknown_keys() {
    const Type& type = *field().type;
    // By name, because each shared library has a description of its own.
    if (field().get || type.name != type_of<UnknownKeys>().name)
        throw std::invalid_argument(quote(owner_->name) + ": the field " + quote(field().name) + " is no UnknownKeys");
    field().role = Role::Kept;
    return *this;
}

namespace detail {

FieldOptions stored_field(Type& owner, const Type& type, const void* object, const void* member,
                          std::string_view name) {
    const auto offset = static_cast<std::size_t>(static_cast<const char*>(member) - static_cast<const char*>(object));
    const auto found = std::ranges::find_if(
        owner.fields, [&](const Field& field) { return !field.get && field.offset == offset && field.type == &type; });
    const auto index = static_cast<std::size_t>(found - owner.fields.begin());
    if (index == owner.fields.size()) owner.fields.push_back({.type = &type, .offset = offset});
    if (!name.empty()) owner.fields[index].name = name;
    return {owner, index};
}

FieldOptions computed_field(Type& owner, const Type& type, std::string_view name, void (*get)(const void*, void*),
                            void (*set)(void*, const void*)) {
    owner.fields.push_back({.name = std::string(name), .type = &type, .role = Role::Computed, .get = get, .set = set});
    return {owner, owner.fields.size() - 1};
}

void name_enumerator(Type& owner, std::string_view name, std::int64_t value) {
    const auto found = std::ranges::find(owner.enumerators, value, &Enumerator::value);
    if (found != owner.enumerators.end())
        found->name = name;
    else
        owner.enumerators.push_back({std::string(name), value});
}

void finish(Type& type) {
    const auto refuse = [&](const std::string& reason) {
        throw std::invalid_argument(quote(type.name) + ": " + reason);
    };
    // An enum without names, such as std::byte, is a number.
    if (type.kind == Kind::Enum && type.enumerators.empty()) type.kind = Kind::Integer;
    if (type.transparent && (type.fields.size() != 1 || !type.fields[0].is_state()))
        refuse("only a struct of one stored field can be transparent");

    std::vector<std::string_view> names;
    for (const Field& field : type.fields) {
        if (field.role == Role::Transient) continue;
        if (field.name.empty()) refuse("a field has no name");
        if (field.type->kind == Kind::Opaque)
            refuse("the type of the field " + quote(field.name) +
                   " is not reflected; describe that type, or mark the field transient");
        if (!(field.range.min <= field.range.max)) refuse("the range of the field " + quote(field.name) + " is empty");
        names.push_back(field.name);
        names.insert(names.end(), field.former_names.begin(), field.former_names.end());
    }
    for (const Migration& migration : type.migrations) {
        if (migration.type->kind == Kind::Opaque)
            refuse("the type of the former field " + quote(migration.name) + " is not reflected");
        names.push_back(migration.name);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
        refuse("two fields are named " + quote(*twice));
}

} // namespace detail
} // namespace orrery::reflect
