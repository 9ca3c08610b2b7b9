#pragma once

#include <orrery/ecs/detail/buffer.hpp>

#include <memory>

namespace orrery::detail {

/// How to copy-construct a value of a type that is not trivial. With no function, its bytes are copied.
struct Copier {
    void (*copy)(void* to, const void* from, const void* context) = nullptr;
    const void* context = nullptr;
};

/// Values of one type that are in no world. Clearing it keeps the memory.
class Copies {
public:
    Copies(const TypeInfo& type, Copier copier);
    Copies(Copies&& other) noexcept;
    Copies& operator=(Copies&&) = delete;
    ~Copies() { clear(); }

    std::size_t size() const { return size_; }
    std::size_t stride() const { return buffer_.stride(); }
    Copier copier() const { return copier_; }
    std::byte* at(std::size_t row) const { return buffer_.at(row); }

    void clear();
    void reserve(std::size_t count) { buffer_.reserve(count, size_); }
    /// Copies `count` values that lie side by side.
    void append(const void* values, std::size_t count);
    /// Moves from `value`.
    void push(void* value);
    /// Constructs copies of `count` of them in raw memory. A copy that throws ends the program.
    void copy_to(void* to, std::size_t first, std::size_t count) const noexcept;

private:
    void make_room(std::size_t more);

    std::unique_ptr<TypeInfo> type_; // the buffer points to it
    Copier copier_;
    Buffer buffer_;
    std::size_t size_ = 0;
};

} // namespace orrery::detail
