#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery::reflect {

/// Owns one object of a type that is known only at run time. Costs one allocation.
class Object {
public:
    /// The type's default value. The type must outlive it.
    explicit Object(const Type& type);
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
