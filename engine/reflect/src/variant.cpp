#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/reflect/variant.hpp>

namespace orrery::reflect::detail {

void load_choice(const Type& type, void* object, const Value& value, Decoder& decoder) {
    const bool has_one_key = value.is_object() && value.members().size() == 1;
    const std::string_view tag = has_one_key         ? std::string_view(value.members()[0].key)
                                 : value.is_string() ? std::string_view(value.string())
                                                     : std::string_view();
    for (const Field& field : type.fields) {
        if (!same_in_any_case(field.name, tag)) continue;
        Object held(*field.type);
        field.get(object, held.data());
        const bool is_given = has_one_key && !value.members()[0].value.is_null();
        Value nothing = Value::object();
        nothing.set_origin(value.origin());
        decoder.read_member(field.name, *field.type, held.data(), is_given ? value.members()[0].value : nothing);
        return field.set(object, held.data());
    }

    std::vector<std::string_view> tags;
    std::string listed;
    for (const Field& field : type.fields) {
        tags.push_back(field.name);
        listed += (listed.empty() ? "" : &field == &type.fields.back() ? " or " : ", ") + field.name;
    }
    if (tag.empty())
        decoder.expected("an object with just one of the keys " + listed, value);
    else
        decoder.error(value, "expected " + listed + ", found " + quote(tag) + suggestion(tag, tags));
}

Value dump_choice(const Type& type, const void* object, Encoder& encoder) {
    const Part held = type.parts(const_cast<void*>(object)).front();
    return Value::Members{{std::string(held.key), encoder.write_member(held.key, *held.type, held.value)}};
}

} // namespace orrery::reflect::detail
