// A JSON Schema for scene files. Unknown keys pass it, as they only warn when loading.
#include "listings/listings.hpp"
#include "listings/own_form.hpp"

#include <orrery/reflect.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/load.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::cli {
namespace {

using reflect::Kind;
using reflect::Type;
using reflect::Value;
using Members = Value::Members;

/// Null stands for the default anywhere.
Value typed(const char* name, Members more = {}) {
    more.insert(more.begin(), {"type", Value::List{name, "null"}});
    return more;
}

Value one_of(Value first, Value second) {
    return Members{{"anyOf", Value::List{std::move(first), std::move(second)}}};
}

Value number_schema(const Type& type, reflect::Range range) {
    if (type.kind == Kind::Integer && type.size < 8) {
        const double count = std::ldexp(1, 8 * static_cast<int>(type.size) - type.is_signed);
        range = {std::max(range.min, type.is_signed ? -count : 0), std::min(range.max, count - 1)};
    } else if (type.kind == Kind::Integer && !type.is_signed) {
        range.min = std::max(range.min, 0.0);
    }
    Value schema = typed(type.kind == Kind::Integer ? "integer" : "number");
    if (std::isfinite(range.min)) schema.append("minimum", range.min);
    if (std::isfinite(range.max)) schema.append("maximum", range.max);
    return schema;
}

// The list is for editors to complete from, and the pattern accepts the names in any case.
Value enum_schema(const Type& type) {
    Value::List names;
    std::string pattern;
    for (const reflect::Enumerator& enumerator : type.enumerators) {
        if (!names.empty()) pattern += '|';
        names.emplace_back(enumerator.name);
        for (const char c : enumerator.name) {
            const auto lower = static_cast<char>(c | 0x20);
            if (lower >= 'a' && lower <= 'z')
                pattern += {'[', static_cast<char>(lower & ~0x20), lower, ']'};
            else
                pattern.append(std::string_view(R"(^$\.*+?()[]{}|/)").contains(c) ? "\\" : "").push_back(c);
        }
    }
    return one_of(Members{{"enum", std::move(names)}}, typed("string", {{"pattern", "^(" + pattern + ")$"}}));
}

class Schemas {
public:
    Value of(const Type& type, reflect::Range range = {}) {
        // A type with a shape of its own, or one inside itself, accepts anything.
        if (has_own_form(type) || std::ranges::contains(open_, &type)) return Value::object();
        open_.push_back(&type);
        Value schema = by_kind(type, range);
        open_.pop_back();
        // Its fields are then only for editors to complete from.
        return type.dump ? one_of(std::move(schema), Value::object()) : schema;
    }

private:
    Value by_kind(const Type& type, reflect::Range range) {
        const auto sized = [&](std::size_t least) {
            return typed("array",
                         {{"items", of(type.element(), range)}, {"minItems", least}, {"maxItems", type.count}});
        };
        switch (type.kind) {
        case Kind::Bool: return typed("boolean");
        case Kind::Integer:
        case Kind::Float: return number_schema(type, range);
        case Kind::String: return typed("string");
        case Kind::Enum: return enum_schema(type);
        case Kind::Struct: return type.transparent ? of(*type.fields[0].type, type.fields[0].range) : fields(type);
        case Kind::List: return typed("array", {{"items", of(type.element(), range)}});
        case Kind::Array: return sized(type.count);
        case Kind::Vector: return sized(type.count == 3 ? 2 : type.count);
        case Kind::Quaternion: return one_of(typed("number"), sized(4));
        case Kind::Optional: return of(type.element(), range);
        case Kind::Map: return typed("object", {{"additionalProperties", of(type.element(), range)}});
        case Kind::Entity: return one_of(typed("string"), typed("object", {{"required", Value::List{"index"}}}));
        case Kind::Any:
        case Kind::Opaque: break;
        }
        return Value::object();
    }

    Value fields(const Type& type) {
        const Value defaults = reflect::Encoder().write(type, reflect::Object(type).data());
        Value properties = Value::object();
        for (const reflect::Field& field : type.fields) {
            if (!field.is_shown()) continue;
            Value& schema = properties.append(field.name, of(*field.type, field.range));
            if (!field.doc.empty()) schema.append("description", field.doc);
            schema.append("default", defaults[field.name]);
        }
        return typed("object", {{"properties", std::move(properties)}});
    }

    std::vector<const Type*> open_;
};

} // namespace

std::string scene_schema(const Catalog& catalog) {
    Value components = Value::object();
    for (const ComponentEntry& entry : catalog.components()) {
        if (entry.visibility != Visibility::Public || entry.type->derived) continue;
        Value& schema = components.append(entry.key, Schemas().of(*entry.type));
        if (!entry.type->doc.empty()) schema.append("description", entry.type->doc);
    }
    const Members entity{{"name", typed("string")},
                         {"parent", typed("string")},
                         {"parent_index", typed("integer", {{"minimum", 0}})},
                         {"components", typed("object", {{"properties", std::move(components)}})}};
    const Members scene{{"version", typed("integer", {{"minimum", 1}, {"maximum", newest_scene_version}})},
                        {"name", typed("string")},
                        {"entities", typed("array", {{"items", Members{{"type", "object"}, {"properties", entity}}}})}};
    return to_json(Members{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                           {"title", "Orrery scene"},
                           {"type", "object"},
                           {"properties", scene}}) +
           '\n';
}

} // namespace orrery::cli
