#include <orrery/reflect/type.hpp>

#include <algorithm>
#include <cstring>

namespace orrery::reflect {
namespace {

template <class Signed>
std::int64_t widen(const void* object, bool is_signed) {
    Signed value;
    std::memcpy(&value, object, sizeof value);
    if (is_signed) return value;
    return static_cast<std::int64_t>(static_cast<std::make_unsigned_t<Signed>>(value));
}

template <class Signed>
void narrow(void* object, std::int64_t wide) {
    const auto value = static_cast<Signed>(wide);
    std::memcpy(object, &value, sizeof value);
}

} // namespace

const Field* Type::find(std::string_view field_name) const {
    for (const Field& field : fields)
        if (field.name == field_name && field.is_named()) return &field;
    for (const Field& field : fields)
        if (std::ranges::count(field.former_names, field_name) && field.is_named()) return &field;
    return nullptr;
}

const Migration* Type::find_migration(std::string_view field_name) const {
    const auto found = std::ranges::find(migrations, field_name, &Migration::name);
    return found == migrations.end() ? nullptr : &*found;
}

std::vector<Part> Type::members(void* object) const {
    std::vector<Part> all = parts ? parts(object) : std::vector<Part>();
    for (const Field& field : fields)
        if (field.is_named() && field.is_state()) all.push_back({field.name, field.type, field.in(object)});
    return all;
}

std::vector<MapEntry> Type::entries(const void* map) const {
    std::vector<MapEntry> sorted;
    container.entries(map, sorted);
    std::ranges::sort(sorted, {}, &MapEntry::key);
    return sorted;
}

void* Type::at(void* object, std::size_t index) const {
    return static_cast<std::byte*>(container.data ? container.data(object) : object) + index * element().size;
}

std::int64_t Type::read_integer(const void* object) const {
    switch (size) {
    case 1: return widen<std::int8_t>(object, is_signed);
    case 2: return widen<std::int16_t>(object, is_signed);
    case 4: return widen<std::int32_t>(object, is_signed);
    default: return widen<std::int64_t>(object, is_signed);
    }
}

void Type::write_integer(void* object, std::int64_t value) const {
    switch (size) {
    case 1: return narrow<std::int8_t>(object, value);
    case 2: return narrow<std::int16_t>(object, value);
    case 4: return narrow<std::int32_t>(object, value);
    default: return narrow<std::int64_t>(object, value);
    }
}

} // namespace orrery::reflect
