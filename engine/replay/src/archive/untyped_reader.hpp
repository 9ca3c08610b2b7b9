#pragma once

#include "archive/schema.hpp"

namespace orrery::replay {

/// Reads what a ValueWriter wrote, with no type to put it in. An entity becomes its id, and an enum its name.
reflect::Value read_untyped(const Schema& schema, const SavedType& type, Input& in, int depth = 0);

/// An integer or an enum, sign-extended.
std::int64_t read_integer(const SavedType& type, Input& in);

/// Throws Unreadable past max_value_depth.
void check_read_depth(int depth);

} // namespace orrery::replay
