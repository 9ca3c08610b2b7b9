#pragma once

#include "explain/trail.hpp"

#include <orrery/reflect/type.hpp>

namespace orrery::replay {

/// Whether a stored field is not the same, bit for bit, in two owners.
bool differs(const reflect::Field& field, const void* a, const void* b);

/// As in a dump.
reflect::Value shown_value(const reflect::Object& object, const EntityLabel& label);

/// Where two values of one type differ as a dump shows them, and then in the fields that it hides.
std::vector<FieldChange> field_changes(const reflect::Object& before, const reflect::Object& after,
                                       const EntityLabel& label);

} // namespace orrery::replay
