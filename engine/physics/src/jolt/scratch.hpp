#pragma once

#include "jolt/jolt.hpp"

#include <Jolt/Core/TempAllocator.h>

#include <bit>
#include <memory>
#include <vector>

namespace orrery::physics {

/// A step's working memory. Steps ask for the same blocks in the same order, so each is kept for the next, and grows.
class Scratch final : public JPH::TempAllocator {
public:
    // Jolt cannot be unwound.
    void* Allocate(JPH::uint size) noexcept override {
        if (size == 0) return nullptr;
        if (used_ == blocks_.size()) blocks_.emplace_back();
        Block& block = blocks_[used_++];
        if (block.size < size) {
            block.size = std::bit_ceil(std::size_t{size});
            block.lines = std::make_unique_for_overwrite<Line[]>(block.size / sizeof(Line) + 1);
        }
        return block.lines.get();
    }
    void Free(void* address, JPH::uint /*size*/) override {
        if (address) --used_;
    }

private:
    struct alignas(64) Line {
        std::byte bytes[64];
    };
    struct Block {
        std::unique_ptr<Line[]> lines;
        std::size_t size = 0;
    };

    std::vector<Block> blocks_;
    std::size_t used_ = 0;
};

} // namespace orrery::physics
