#pragma once

#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/value.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::reflect {

enum class Kind : std::uint8_t {
    Bool,
    Integer,    ///< of `size` bytes, signed or not
    Float,      ///< float or double, by `size`
    String,     ///< std::string
    Enum,       ///< an integer with `enumerators`
    Struct,     ///< has `fields`
    List,       ///< any number of `element()`, reached through `container`
    Array,      ///< `count` of `element()`, side by side
    Optional,   ///< one `element()` or none, reached through `container`
    Map,        ///< `element()` by string key, reached through `container`
    Entity,     ///< a handle that only a higher layer can name
    Vector,     ///< `count` numbers; one of three may be given as two
    Quaternion, ///< four floats x, y, z, w; may be given as radians about Z
    Any,        ///< a Value
    Opaque,     ///< nothing is known of it, so it can only be a transient field
};

/// Who sees a field.
enum class Role : std::uint8_t {
    Plain,     ///< loaded, saved, dumped and hashed
    Reported,  ///< the same, but written by a system rather than by people
    Hidden,    ///< hashed, and saved unless it has its default; never dumped or documented
    Computed,  ///< derived from other fields: dumped, and loaded if it has a setter
    Kept,      ///< the UnknownKeys of its struct, which are written back in their places
    Transient, ///< not simulation state: nobody sees it
};

/// The numbers that a field accepts, ends included.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

/// One member of a struct. FieldOptions sets most of this.
struct Field {
    std::string name;
    const Type* type = nullptr;
    std::size_t offset = 0;
    Role role = Role::Plain;
    Range range;
    std::string doc;
    std::vector<std::string> former_names;
    /// If it holds the path of a file, the kind of that, such as "image".
    std::string asset;
    /// See FieldOptions::partner.
    bool is_partner = false;
    /// Of a computed field, which has no offset. `value` is a live object of the field's type; `set` may be null.
    void (*get)(const void* owner, void* value) = nullptr;
    void (*set)(void* owner, const void* value) = nullptr;
    /// In a type built at run time, the default, unless null.
    Value initial;

    /// Whether it is a place in its owner that holds simulation state.
    bool is_state() const { return role != Role::Computed && role != Role::Transient; }
    bool is_shown() const { return is_named() && role != Role::Hidden; }
    /// Whether a file can give it by name.
    bool is_named() const { return role != Role::Kept && role != Role::Transient; }
    void* in(void* owner) const { return static_cast<std::byte*>(owner) + offset; }
    const void* in(const void* owner) const { return static_cast<const std::byte*>(owner) + offset; }
};

struct Enumerator {
    std::string name;
    std::int64_t value = 0;
};

/// One entry of a map. Valid until the map changes.
struct MapEntry {
    std::string_view key;
    const void* value = nullptr;
};

/// An object that another holds under a key.
struct Part {
    std::string_view key;
    const Type* type = nullptr;
    void* value = nullptr;
};

/// How to reach into a list, an optional (a list of at most one) or a map.
struct Container {
    std::size_t (*size)(const void* container) = nullptr;
    /// Leaves `count` default elements; a map is emptied.
    void (*reset)(void* container, std::size_t count) = nullptr;
    /// The first of the elements, which are contiguous. Not for maps.
    void* (*data)(void* container) = nullptr;
    /// Maps only: the value of a key, made if absent; and every entry, in the container's own order.
    void* (*insert)(void* container, const std::string& key) = nullptr;
    void (*entries)(const void* container, std::vector<MapEntry>& out) = nullptr;
};

/// How objects begin and end. `place` is raw memory of the type's size and alignment.
struct Lifecycle {
    void (*construct)(const Type& type, void* place) = nullptr;
    /// Null for a type that cannot be copied.
    void (*copy)(const Type& type, void* place, const void* from) = nullptr;
    /// Leaves `from` alive.
    void (*move)(const Type& type, void* place, void* from) = nullptr;
    void (*destroy)(const Type& type, void* object) = nullptr;
};

/// A field that older files have and the type no longer does.
struct Migration {
    std::string name;
    const Type* type = nullptr;
    /// Folds its value into the object, whose own fields have been read.
    void (*apply)(void* object, const void* value) = nullptr;
};

/// What snapshot files hold in the place of an object whose fields do not have its state.
struct StandIn {
    const Type& (*type)() = nullptr;
    void (*get)(const void* object, void* stand_in) = nullptr;
    void (*set)(void* object, void* stand_in) = nullptr;
};

/// All that is known of a type at run time. Made by type_of<T>() or TypeBuilder, and constant from then on.
struct Type {
    /// For messages; a C++ type's name depends on the compiler.
    std::string name;
    Kind kind = Kind::Opaque;
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// Whether copying its bytes copies it.
    bool trivial = false;
    bool is_signed = false;
    /// A struct that files show as its only field.
    bool transparent = false;
    /// Rebuilt by the engine from other state, so dumped and hashed but not saved.
    bool derived = false;
    /// A variant: it holds one of its `fields`, which are computed, and that one is its only part.
    bool is_choice = false;
    std::string doc;
    std::string category;
    std::vector<Field> fields;
    std::vector<Migration> migrations;
    /// The keys that it was once registered under.
    std::vector<std::string> former_keys;
    std::vector<Enumerator> enumerators;
    std::size_t count = 0;
    /// Gives the elements' type on demand, so that a type can hold a list of itself.
    const Type& (*element)() = nullptr;
    Container container;
    Lifecycle lifecycle;
    /// Where set, these replace the usual reading and writing.
    void (*load)(void* object, const Value& value, Decoder& decoder) = nullptr;
    Value (*dump)(const void* object, Encoder& encoder) = nullptr;
    /// Where set, what a struct holds besides its fields: objects whose types are known only at run time.
    std::vector<Part> (*parts)(void* object) = nullptr;
    /// With `parts`: gives it a default object of that type under the key, and returns that.
    void* (*add_part)(void* object, std::string_view key, const Type& type) = nullptr;
    StandIn stand_in;
    /// Where set, called once its state is read from a snapshot file.
    void (*restored)(void* object) = nullptr;

    /// The field of that name or former name that a file can give, or null. Linear in the number of fields.
    const Field* find(std::string_view field_name) const;
    /// Null if there is none of that name.
    const Migration* find_migration(std::string_view field_name) const;
    /// A struct's stored fields that a file can give, and its parts.
    std::vector<Part> members(void* object) const;
    /// A map's entries, sorted by key.
    std::vector<MapEntry> entries(const void* map) const;
    /// The number of elements of a list, an optional, an array, a vector or a quaternion; and one of them.
    std::size_t length(const void* object) const { return container.size ? container.size(object) : count; }
    void* at(void* object, std::size_t index) const;
    const void* at(const void* object, std::size_t index) const { return at(const_cast<void*>(object), index); }
    /// An integer or an enum as 64 bits, sign-extended; and the reverse, which drops the bits that do not fit.
    std::int64_t read_integer(const void* object) const;
    void write_integer(void* object, std::int64_t value) const;

    void construct(void* place) const { lifecycle.construct(*this, place); }
    void copy(void* place, const void* from) const { lifecycle.copy(*this, place, from); }
    void move(void* place, void* from) const { lifecycle.move(*this, place, from); }
    void destroy(void* object) const { lifecycle.destroy(*this, object); }
};

} // namespace orrery::reflect
