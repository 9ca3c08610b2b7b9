#pragma once

#include <orrery/ecs/type_info.hpp>

#include <cstddef>
#include <cstring>

namespace orrery::detail {

/// memcpy without the call for the sizes that most components have. The two may be the same.
inline void copy_bytes(void* to, const void* from, std::size_t size) {
    auto* const out = static_cast<std::byte*>(to);
    const auto* const in = static_cast<const std::byte*>(from);
    const auto copy_ends = [&](std::size_t width) {
        std::byte ends[32];
        std::memcpy(ends, in, width);
        std::memcpy(ends + 16, in + size - width, width);
        std::memcpy(out, ends, width);
        std::memcpy(out + size - width, ends + 16, width);
    };
    if (size == 12) {
        // Not as two halves that overlap: a later load could not be forwarded from those stores.
        std::memmove(out, in, 8);
        std::memmove(out + 8, in + 8, 4);
    } else if (size >= 8 && size <= 16)
        copy_ends(8);
    else if (size >= 4 && size < 8)
        copy_ends(4);
    else if (size > 16 && size <= 32)
        copy_ends(16);
    else if (size != 0)
        std::memmove(out, in, size);
}

/// Writes `count` copies of a plain value straight to memory: twice as fast, for a range too large to stay in cache.
void repeat_past_cache(void* to, const void* value, std::size_t size, std::size_t count);

/// Contiguous memory for values of one type, aligned to a cache line at least. Its owner knows how many are live.
class Buffer {
public:
    /// `type` must outlive the buffer.
    explicit Buffer(const TypeInfo& type);
    Buffer(Buffer&& other) noexcept;
    Buffer& operator=(Buffer&&) = delete;
    ~Buffer();

    /// Never null for a tag, so that a pointer to one can say that it is present.
    std::byte* data() const { return data_; }
    std::byte* at(std::size_t row) const { return data_ + row * stride_; }
    std::size_t stride() const { return stride_; }
    std::size_t capacity() const { return capacity_; }

    /// Makes room for `capacity` values, keeping the first `live`.
    void reserve(std::size_t capacity, std::size_t live);
    /// Trades memory with a buffer of the same type.
    void swap(Buffer& other) noexcept;

    /// Move-constructs a row from `value`, which its owner still destroys.
    void construct(std::size_t row, void* value) {
        if (trivial_)
            copy_bytes(at(row), value, stride_);
        else
            construct_slowly(at(row), value);
    }
    /// The same for `count` rows, from values that lie `stride` bytes apart.
    void construct_many(std::size_t row, std::size_t count, std::byte* values, std::size_t stride);
    /// Destroys a row, and moves the `last` into its place.
    void erase(std::size_t row, std::size_t last) {
        if (!trivial_) [[unlikely]]
            return erase_slowly(row, last, nullptr);
        copy_bytes(at(row), at(last), stride_);
    }
    /// The same, but the row's value is moved to `to`.
    void move_out(std::size_t row, std::size_t last, std::byte* to) {
        if (!trivial_) [[unlikely]]
            return erase_slowly(row, last, to);
        std::byte* const gap = at(row);
        const std::byte* const filler = at(last);
        const std::size_t size = stride_;
        copy_bytes(to, gap, size);
        copy_bytes(gap, filler, size);
    }
    /// Does either to `count` rows in turn, starting with `size` live ones. With a `to`, the values line up there.
    void take_out(const std::uint32_t* rows, std::size_t count, std::size_t size, std::byte* to);
    /// Moves values to empty memory, and ends the life of the originals.
    void relocate_range(std::byte* to, std::byte* from, std::size_t count) const;
    void destroy(std::size_t row, std::size_t count = 1) {
        if (!trivial_) destroy_slowly(row, count);
    }

private:
    void construct_slowly(void* to, void* value) const;
    void erase_slowly(std::size_t row, std::size_t last, std::byte* to);
    void destroy_slowly(std::size_t row, std::size_t count) const;

    std::byte* data_ = nullptr;
    std::uint32_t stride_;
    bool trivial_;
    const TypeInfo* type_;
    std::size_t capacity_ = 0;
    std::byte* allocation_ = nullptr;
};

/// A buffer of a trivially copyable type.
template <class T>
class PlainBuffer : public Buffer {
public:
    PlainBuffer() : Buffer(component_type<T>.info) {}
    T* get() const { return reinterpret_cast<T*>(data()); }
    T& operator[](std::size_t row) const { return get()[row]; }
};

/// The capacity to grow to when `needed` no longer fits in `capacity`.
std::size_t grown(std::size_t capacity, std::size_t needed);

} // namespace orrery::detail
