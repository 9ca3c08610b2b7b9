#pragma once

#include <orrery/reflect/problem.hpp>
#include <orrery/reflect/type.hpp>
#include <orrery/reflect/unknown_keys.hpp>

#include <set>
#include <utility>

namespace orrery::reflect {

/// Reads Values into objects. It goes on after an error, so that one pass finds every problem.
class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// What is missing, null or wrong keeps the value that it has, except that null empties an optional.
    void read(const Type& type, void* object, const Value& value, Range range = {});
    template <class T>
    void read(T& object, const Value& value) {
        read(type_of<T>(), &object, value);
    }
    /// Reads the value of `key` in an enclosing object, so that paths include the key.
    void read_member(std::string_view key, const Type& type, void* object, const Value& value, Range range = {});
    /// The same for an item of an enclosing list.
    void read_item(std::size_t index, const Type& type, void* object, const Value& value, Range range = {});
    /// Reads a struct field by field, passing over its load hook. The hook itself calls this.
    void read_fields(const Type& type, void* object, const Value& value);

    /// Reports an error in the field that is being read.
    void error(const Value& at, std::string message);
    void warning(const Value& at, std::string message);
    /// Reports `expected WHAT, found ...`.
    void expected(std::string_view what, const Value& found);

    /// What was found so far; the caller may take from both. An unknown key warns once for each type and name.
    std::vector<Problem> problems;
    UnknownKeys unknown;
    /// Takes `unknown` from `first` on, for the object that is being read to keep. The paths then begin at that object.
    UnknownKeys take_unknown(std::size_t first);
    /// Whether `problems` holds an error, from the place `first` on.
    bool failed(std::size_t first = 0) const;

protected:
    /// Reads a reference, which is not null. Only a decoder that knows a world can; this one reports an error.
    virtual void read_entity(void* entity, const Value& value);
    /// The field that is being read.
    std::string path() const;

private:
    struct Step {
        std::string_view key;
        std::size_t index;
    };
    class Descent;

    void read_integer(const Type& type, void* object, const Value& value, Range range);
    void read_float(const Type& type, void* object, const Value& value, Range range);
    void read_enum(const Type& type, void* object, const Value& value);
    void read_elements(const Type& type, void* object, const Value& value, Range range);
    void read_quaternion(const Type& type, void* object, const Value& value);
    void read_map(const Type& type, void* object, const Value& value, Range range);
    void keep_unknown(const Type& owner, const Member& member);

    std::vector<Step> steps_;
    std::set<std::pair<const Type*, std::string>> warned_;
};

} // namespace orrery::reflect
