#include "explain/field_changes.hpp"

#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/hash.hpp>

#include <algorithm>
#include <format>

namespace orrery::replay {
namespace {

using reflect::Value;

constexpr std::size_t most_field_changes = 1000;

class LabellingEncoder final : public reflect::Encoder {
public:
    explicit LabellingEncoder(const EntityLabel& label) : label_(label) {}

private:
    Value write_entity(const void* field) override {
        const Entity entity = *static_cast<const Entity*>(field);
        return entity ? Value(label_(entity)) : Value();
    }

    const EntityLabel& label_;
};

/// Unlike ==, it tells 0 from -0, and NaN equals itself.
bool same_value(const Value& a, const Value& b) {
    reflect::Hasher first, second;
    first.add_value(a);
    second.add_value(b);
    return first.value() == second.value();
}

/// A position or a colour reads best whole.
bool is_one_quantity(const Value& list) {
    return list.items().size() <= 4 && std::ranges::all_of(list.items(), &Value::is_number);
}

void compare_values(const std::string& path, const Value& before, const Value& after, std::vector<FieldChange>& out) {
    if (out.size() == most_field_changes) return;
    if (before.is_object() && after.is_object()) {
        const auto within = [&](const std::string& key) { return path.empty() ? key : path + '.' + key; };
        for (const auto& [key, value] : after.members()) compare_values(within(key), before[key], value, out);
        for (const auto& [key, value] : before.members())
            if (!after.find(key)) compare_values(within(key), value, {}, out);
    } else if (before.is_list() && after.is_list() && before.items().size() == after.items().size() &&
               !is_one_quantity(after)) {
        for (std::size_t i = 0; i < after.items().size(); ++i)
            if (!same_value(before.items()[i], after.items()[i]))
                compare_values(std::format("{}[{}]", path, i), before.items()[i], after.items()[i], out);
    } else if (!same_value(before, after)) {
        out.push_back({path, before, after});
    }
}

} // namespace

bool differs(const reflect::Field& field, const void* a, const void* b) {
    return reflect::hash(*field.type, field.in(a)) != reflect::hash(*field.type, field.in(b));
}

Value shown_value(const reflect::Object& object, const EntityLabel& label) {
    return LabellingEncoder(label).write(object.type(), object.data());
}

std::vector<FieldChange> field_changes(const reflect::Object& before, const reflect::Object& after,
                                       const EntityLabel& label) {
    std::vector<FieldChange> changes;
    compare_values({}, shown_value(before, label), shown_value(after, label), changes);
    LabellingEncoder encoder(label);
    for (const reflect::Field& field : after.type().fields)
        if (field.role == reflect::Role::Hidden && differs(field, before.data(), after.data()))
            compare_values(field.name, encoder.write(*field.type, field.in(before.data())),
                           encoder.write(*field.type, field.in(after.data())), changes);
    return changes;
}

} // namespace orrery::replay
