#include <orrery/ecs/detail/buffer.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace orrery::detail {
namespace {

constexpr std::size_t cache_line = 64;

std::byte tag_is_present;

std::size_t padding_for(const std::byte* memory, std::size_t alignment) {
    return (0 - reinterpret_cast<std::uintptr_t>(memory)) & (alignment - 1);
}

} // namespace

Buffer::Buffer(const TypeInfo& type)
    : data_(type.size == 0 ? &tag_is_present : nullptr),
      stride_(type.size),
      trivial_(type.size == 0 || (!type.move && !type.destroy)),
      type_(&type) {}

Buffer::Buffer(Buffer&& other) noexcept : Buffer(*other.type_) {
    swap(other);
}

Buffer::~Buffer() {
    std::free(allocation_);
}

void Buffer::swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(capacity_, other.capacity_);
    std::swap(allocation_, other.allocation_);
}

void Buffer::reserve(std::size_t capacity, std::size_t live) {
    if (capacity <= capacity_) return;
    if (stride_ == 0) {
        capacity_ = capacity;
        return;
    }
    const std::size_t alignment = std::max<std::size_t>(type_->alignment, cache_line);
    const std::size_t bytes = capacity * stride_ + alignment;

    if (trivial_ && live > 0) {
        // For a large block, realloc moves page tables and not bytes, and never holds both copies at once.
        const auto old_padding = static_cast<std::size_t>(data_ - allocation_);
        auto* const memory = static_cast<std::byte*>(std::realloc(allocation_, bytes));
        if (!memory) throw std::bad_alloc();
        allocation_ = memory;
        data_ = memory + padding_for(memory, alignment);
        if (data_ != memory + old_padding) std::memmove(data_, memory + old_padding, live * stride_);
    } else {
        auto* const memory = static_cast<std::byte*>(std::malloc(bytes));
        if (!memory) throw std::bad_alloc();
        std::byte* const data = memory + padding_for(memory, alignment);
        relocate_range(data, data_, live);
        std::free(std::exchange(allocation_, memory));
        data_ = data;
    }
    capacity_ = capacity;
}

void Buffer::construct_slowly(void* to, void* value) const {
    if (type_->move)
        type_->move(to, value, type_->context);
    else
        std::memcpy(to, value, stride_);
}

void Buffer::relocate_range(std::byte* to, std::byte* from, std::size_t count) const {
    if (trivial_) {
        if (count != 0) std::memcpy(to, from, count * stride_);
        return;
    }
    for (std::size_t i = 0; i < count; ++i, to += stride_, from += stride_) {
        construct_slowly(to, from);
        if (type_->destroy) type_->destroy(from, type_->context);
    }
}

void Buffer::erase_slowly(std::size_t row, std::size_t last, std::byte* to) {
    if (to)
        relocate_range(to, at(row), 1);
    else
        destroy_slowly(row, 1);
    if (row != last) relocate_range(at(row), at(last), 1);
}

void Buffer::destroy_slowly(std::size_t row, std::size_t count) const {
    if (!type_->destroy) return;
    for (std::size_t i = 0; i < count; ++i) type_->destroy(at(row + i), type_->context);
}

} // namespace orrery::detail
