#include <orrery/app/script_value.hpp>

namespace orrery {

ScriptValue ScriptValue::view(const reflect::Value& value) {
    if (value.is_null()) return {};
    if (value.is_bool()) return ScriptValue(value.boolean());
    if (value.is_string()) return ScriptValue(std::string_view(value.string()));
    if (value.is_number()) {
        const std::optional<std::int64_t> whole = value.is_integer() ? value.to_signed() : std::nullopt;
        return whole ? ScriptValue(*whole) : ScriptValue(value.number());
    }
    ScriptValue data;
    data.kind_ = Kind::Data;
    data.data_ = &value;
    return data;
}

reflect::Value ScriptValue::to_value() const {
    switch (kind_) {
    case Kind::Nil: break;
    case Kind::Bool: return boolean();
    case Kind::Integer: return integer_;
    case Kind::Real: return real_;
    case Kind::Text: return text();
    case Kind::Data: return *data_;
    }
    return {};
}

} // namespace orrery
