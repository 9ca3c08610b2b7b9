#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery::reflect {

/// Owns one object of a type that is known only at run time. Costs one allocation.
class Object {
public:
    /// The type's default value. The type must outlive it.
    explicit Object(const Type& type);
    /// A copy. Throws std::logic_error if the type cannot be copied.
    Object(const Type& type, const void* from);
    Object(const Object& other) : Object(*other.type_, other.data_) {}
    Object& operator=(const Object& other) { return *this = Object(other); }
    Object(Object&& other) noexcept;
    Object& operator=(Object&& other) noexcept;
    ~Object();

    const Type& type() const { return *type_; }
    void* data() { return data_; }
    const void* data() const { return data_; }

private:
    const Type* type_;
    void* data_;
};

} // namespace orrery::reflect
