#pragma once

#include "archive/schema.hpp"

namespace orrery::replay {

/// The first byte of a reflect::Value.
enum class ValueTag : std::uint8_t { Null, False, True, Natural, Negative, Real, String, List, Object };

/// Whether files hold it as the bytes that it is in memory, any of which make a valid one.
bool is_raw(const reflect::Type& type);

/// Writes every bit of an object's state. Each value takes at least a byte.
class ValueWriter {
public:
    /// It declares there the types of parts, as it meets them.
    ValueWriter(SchemaWriter& schema, Output& out) : schema_(schema), out_(out) {}

    /// The caller declares `type`. Throws Error for what is nested too deep to be read again.
    void write(const reflect::Type& type, const void* object) { write(type, object, 0); }

private:
    void write(const reflect::Type& type, const void* object, int depth);
    void write_struct(const reflect::Type& type, const void* object, int depth);
    void write_any(const reflect::Value& value, int depth);

    SchemaWriter& schema_;
    Output& out_;
};

} // namespace orrery::replay
