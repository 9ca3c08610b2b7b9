#include "explain/field_changes.hpp"

#include "diff/value_differences.hpp"

#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/hash.hpp>

namespace orrery::replay {
namespace {

using reflect::Value;

/// Of each list.
constexpr std::size_t most_changed_items = 100;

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

void add_changes(const std::string& path, const Value& before, const Value& after, std::vector<FieldChange>& out) {
    for (const ValueDifference& found : value_differences(path, &before, &after, most_changed_items))
        out.push_back({found.path, found.first ? *found.first : Value(), found.second ? *found.second : Value()});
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
    add_changes({}, shown_value(before, label), shown_value(after, label), changes);
    LabellingEncoder encoder(label);
    for (const reflect::Field& field : after.type().fields)
        if (field.role == reflect::Role::Hidden && differs(field, before.data(), after.data()))
            add_changes(field.name, encoder.write(*field.type, field.in(before.data())),
                        encoder.write(*field.type, field.in(after.data())), changes);
    return changes;
}

} // namespace orrery::replay
