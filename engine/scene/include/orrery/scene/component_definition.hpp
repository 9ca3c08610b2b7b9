#pragma once

#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/value.hpp>

namespace orrery {

/// In a column these are float, std::int64_t, bool, std::string, Vec2, Vec3, Color and Entity. Files call the last four
/// by those names.
enum class FieldType : std::uint8_t { Float, Int, Bool, String, Vector2, Vector3, Rgba, Reference };

void describe(reflect::Describe<FieldType>& type);

struct FieldDefinition {
    std::string name;
    FieldType field_type = FieldType::Float;
    /// As a scene would write it. Null is the type's own default.
    reflect::Value default_value;
    std::string doc;
    /// Names under which scenes may still give it.
    std::vector<std::string> formerly;

    static void describe(reflect::Describe<FieldDefinition>& type);
};

/// A component that a project declares in its file.
struct ComponentDefinition {
    std::string name;
    std::vector<FieldDefinition> fields;
    std::string doc;
    /// Names under which scenes and snapshots may still give it.
    std::vector<std::string> formerly;

    /// For App::define_component. Throws std::invalid_argument for a bad field name or default.
    reflect::Type build() const;

    static void describe(reflect::Describe<ComponentDefinition>& type);
};

} // namespace orrery
