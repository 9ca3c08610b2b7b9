#pragma once

#include <orrery/reflect/problem.hpp>
#include <orrery/reflect/type.hpp>
#include <orrery/reflect/unknown_keys.hpp>

namespace orrery::reflect {

enum class Purpose : std::uint8_t {
    Dump, ///< for reading: with computed fields, without hidden ones
    Save, ///< for loading again: with hidden state, without computed fields
};

/// Turns objects into Values.
class Encoder {
public:
    explicit Encoder(Purpose purpose = Purpose::Dump) : purpose_(purpose) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    virtual ~Encoder() = default;

    Purpose purpose() const { return purpose_; }

    /// When saving, what would not load again, such as a number outside `range`, is added to `problems`.
    Value write(const Type& type, const void* object, Range range = {});
    template <class T>
    Value write(const T& object) {
        return write(type_of<T>(), &object);
    }
    /// Writes a struct field by field, passing over its dump hook. The hook itself calls this.
    Value write_fields(const Type& type, const void* object);
    /// Writes the value of `key` in an enclosing object, so that paths include the key.
    Value write_member(std::string_view key, const Type& type, const void* object);
    /// Puts kept keys back into what was written of `roots`, each with the list item that it came with.
    void put_back(const UnknownKeys& keys, std::span<const Part> roots, Value& written);

    /// When saving, an error for what would not load again, such as a number that is not finite or out of range, and a
    /// warning for a kept key whose list item is gone.
    std::vector<Problem> problems;

protected:
    /// Writes a reference. Only an encoder that knows a world can; this one writes null.
    virtual Value write_entity(const void* entity);
    /// Reports that the value being written cannot be saved. It does nothing in a dump.
    void refuse(std::string message);

private:
    Value write_number(Value number, bool in_range, Range range);
    void locate(std::size_t first_problem, std::string_view step);

    Purpose purpose_;
};

} // namespace orrery::reflect
