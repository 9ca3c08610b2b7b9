#include "listings/own_form.hpp"

#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/object.hpp>

#include <algorithm>

namespace orrery::cli {

bool has_own_form(const reflect::Type& type) {
    if (!type.dump) return false;
    const reflect::Value dumped = reflect::Encoder().write(type, reflect::Object(type).data());
    return type.kind != reflect::Kind::Struct || std::ranges::none_of(type.fields, [&](const reflect::Field& field) {
               return dumped.find(field.name) != nullptr;
           });
}

} // namespace orrery::cli
