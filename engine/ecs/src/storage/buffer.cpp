#include "storage/prefetch.hpp"

#include <orrery/ecs/detail/buffer.hpp>
#include <orrery/ecs/detail/huge_pages.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace orrery::detail {
namespace {

std::byte tag_is_present;

std::size_t padding_for(const std::byte* memory, std::size_t alignment) {
    return (0 - reinterpret_cast<std::uintptr_t>(memory)) & (alignment - 1);
}

/// Calls `work(size)`, for the usual sizes with a constant, so that its copies become single instructions.
template <class F>
void with_size(std::size_t size, const F& work) {
    const auto is = [&]<std::size_t... sizes>(std::index_sequence<sizes...>) {
        return ((size == sizes && (work(std::integral_constant<std::size_t, sizes>()), true)) || ...);
    };
    if (!is(std::index_sequence<4, 8, 12, 16, 24, 32, 40, 64>()) && size != 0) work(size);
}

} // namespace

// Growing copies every row. Between these sizes it is worth fewer, larger steps, as the pages that are not yet used
// cost nothing. Below, columns share their pages with others; above, realloc moves page tables and not bytes.
std::size_t grown(std::size_t capacity, std::size_t needed) {
    const bool middling = capacity >= 4096 && capacity < std::size_t{4} << 20;
    return std::max({needed, std::size_t{8}, capacity * (middling ? 4 : 2)});
}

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
    prefer_huge_pages(allocation_, bytes);
}

void Buffer::construct_slowly(void* to, void* value) const {
    if (type_->move)
        type_->move(to, value, type_->context);
    else
        std::memcpy(to, value, stride_);
}

void Buffer::construct_many(std::size_t row, std::size_t count, std::byte* values, std::size_t stride) {
    std::byte* const to = at(row);
    if (!trivial_) {
        for (std::size_t i = 0; i < count; ++i) construct_slowly(to + i * stride_, values + i * stride);
        return;
    }
    with_size(stride_, [=](auto size) {
        for (std::size_t i = 0; i < count; ++i) std::memcpy(to + i * size, values + i * stride, size);
    });
}

void Buffer::take_out(const std::uint32_t* rows, std::size_t count, std::size_t size, std::byte* to) {
    if (!trivial_) {
        for (std::size_t i = 0; i < count; ++i) erase_slowly(rows[i], size - 1 - i, to ? to + i * stride_ : nullptr);
        return;
    }
    with_size(stride_, [=, data = data_](auto bytes) {
        for (std::size_t i = 0; i < count; ++i) {
            std::byte* const gap = data + std::size_t{rows[i]} * bytes;
            const std::byte* const last = data + (size - 1 - i) * bytes;
            if (to) std::memcpy(to + i * bytes, gap, bytes);
            if (gap != last) std::memcpy(gap, last, bytes);
        }
    });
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
