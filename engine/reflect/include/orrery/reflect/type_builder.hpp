#pragma once

#include <orrery/reflect/describe.hpp>

namespace orrery::reflect {

/// Makes a struct type at run time, laid out as a compiler would lay it out.
class TypeBuilder {
public:
    explicit TypeBuilder(std::string_view name);

    TypeBuilder& doc(std::string_view text);
    TypeBuilder& category(std::string_view text);
    /// See Describe::formerly.
    TypeBuilder& formerly(std::string_view key);
    /// Adds a field whose default is `initial`, or its type's own. `type` must outlive what is built.
    FieldOptions field(std::string_view name, const Type& type, Value initial = {});

    /// Throws std::invalid_argument, naming the field, for an empty or repeated name or a default that does not load.
    Type build() const;

private:
    Type type_;
};

} // namespace orrery::reflect
