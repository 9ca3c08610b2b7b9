#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace orrery::detail {

/// Bump allocation in blocks that never move and are kept for the next frame.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    void* allocate(std::size_t size, std::size_t alignment) {
        make_room(size, alignment);
        next_ += size;
        return next_ - size;
    }
    /// Forgets all allocations, without running destructors.
    void reset();

    // The same in steps, for allocations that are to lie side by side.

    /// Where the next allocation goes, if it fits and needs no padding.
    std::byte* top() const { return next_; }
    bool fits(std::size_t size) const { return size <= static_cast<std::size_t>(end_ - next_); }
    /// Moves the top to where such an allocation can go. If it throws, nothing has changed.
    void make_room(std::size_t size, std::size_t alignment) {
        const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(next_)) & (alignment - 1);
        if (fits(padding + size)) [[likely]]
            next_ += padding;
        else
            make_room_in_next_block(size, alignment);
    }
    void set_top(std::byte* top) { next_ = top; }

private:
    struct Block {
        std::byte* memory;
        std::size_t size;
    };

    void make_room_in_next_block(std::size_t size, std::size_t alignment);

    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::vector<Block> blocks_;
    std::size_t used_blocks_ = 0;
};

} // namespace orrery::detail
