#pragma once

#include <orrery/ecs/detail/param.hpp>

namespace orrery {

/// A system's access to a resource: `Res<const T>` reads it and `Res<T>` writes it.
/// If the world has none, that is an error before the frame starts.
template <class T>
class Res {
public:
    explicit Res(T& value) : value_(&value) {}

    T& operator*() const { return *value_; }
    T* operator->() const { return value_; }

private:
    T* value_;
};

/// The same for a resource that the world may lack.
template <class T>
class OptionalRes {
public:
    explicit OptionalRes(T* value) : value_(value) {}

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() const { return *value_; }
    T* operator->() const { return value_; }

private:
    T* value_;
};

namespace detail {

template <class T, bool required>
struct ResourceParam {
    using State = Resource;
    using Source = T;
    using Value = Res<std::remove_const_t<T>>;
    static constexpr bool isolated = true;

    static Resource* bind(Binder& binder) {
        return &binder.resource(resource_type<std::remove_const_t<T>>, !std::is_const_v<T>, required);
    }
    static T* source(Resource* resource, const Call&) { return static_cast<T*>(resource->value); }
};

template <class T>
struct Param<Res<T>> : ResourceParam<T, true> {
    static Res<T> fetch(T* value, const Call&, Entity) { return Res<T>(*value); }
};

template <class T>
struct Param<OptionalRes<T>> : ResourceParam<T, false> {
    static OptionalRes<T> fetch(T* value, const Call&, Entity) { return OptionalRes<T>(value); }
};

} // namespace detail
} // namespace orrery
