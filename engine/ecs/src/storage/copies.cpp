#include <orrery/ecs/detail/copies.hpp>

#include <utility>

namespace orrery::detail {

Copies::Copies(const TypeInfo& type, Copier copier)
    : type_(std::make_unique<TypeInfo>(type)), copier_(type.move ? copier : Copier{}), buffer_(*type_) {}

Copies::Copies(Copies&& other) noexcept
    : type_(std::move(other.type_)),
      copier_(other.copier_),
      buffer_(std::move(other.buffer_)),
      size_(std::exchange(other.size_, 0)) {}

void Copies::clear() {
    if (size_ != 0) buffer_.destroy(0, std::exchange(size_, 0));
}

void Copies::make_room(std::size_t more) {
    if (size_ + more > buffer_.capacity()) reserve(size_ + more + size_ / 2);
}

void Copies::append(const void* values, std::size_t count) {
    make_room(count);
    if (!copier_.copy) {
        if (count * stride() != 0) std::memcpy(at(size_), values, count * stride());
        size_ += count;
        return;
    }
    for (std::size_t i = 0; i < count; ++i, ++size_)
        copier_.copy(at(size_), static_cast<const std::byte*>(values) + i * stride(), copier_.context);
}

void Copies::push(void* value) {
    make_room(1);
    buffer_.construct(size_++, value);
}

void Copies::copy_to(void* to, std::size_t first, std::size_t count) const noexcept {
    if (copier_.copy)
        for (std::size_t i = 0; i < count; ++i)
            copier_.copy(static_cast<std::byte*>(to) + i * stride(), at(first + i), copier_.context);
    else if (count * stride() != 0)
        std::memcpy(to, at(first), count * stride());
}

} // namespace orrery::detail
