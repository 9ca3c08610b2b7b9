#include <orrery/reflect/object.hpp>
#include <orrery/reflect/type.hpp>

#include <new>
#include <stdexcept>
#include <utility>

namespace orrery::reflect {
namespace {

template <class Construct>
void* make(const Type& type, Construct construct) {
    void* const place = ::operator new(type.size, std::align_val_t{type.alignment});
    try {
        construct(place);
    } catch (...) {
        ::operator delete(place, std::align_val_t{type.alignment});
        throw;
    }
    return place;
}

} // namespace

Object::Object(const Type& type) : type_(&type), data_(make(type, [&](void* place) { type.construct(place); })) {}

Object::Object(const Type& type, const void* from) : type_(&type) {
    if (!type.lifecycle.copy) throw std::logic_error("the type " + type.name + " cannot be copied");
    data_ = make(type, [&](void* place) { type.copy(place, from); });
}

Object::Object(Object&& other) noexcept : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(data_, other.data_);
    return *this;
}

Object::~Object() {
    if (!data_) return;
    type_->destroy(data_);
    ::operator delete(data_, std::align_val_t{type_->alignment});
}

} // namespace orrery::reflect
