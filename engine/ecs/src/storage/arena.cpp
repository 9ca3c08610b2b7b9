#include <orrery/ecs/detail/arena.hpp>

#include <algorithm>

namespace orrery::detail {

Arena::~Arena() {
    for (const Block& block : blocks_) delete[] block.memory;
}

void Arena::reset() {
    next_ = end_ = nullptr;
    used_blocks_ = 0;
}

void Arena::make_room_in_next_block(std::size_t size, std::size_t alignment) {
    constexpr std::size_t first_block = 1024;
    std::size_t block = used_blocks_;
    while (block < blocks_.size() && blocks_[block].size < size + alignment) ++block;
    if (block == blocks_.size()) {
        const std::size_t bytes = std::max(size + alignment, blocks_.empty() ? first_block : 2 * blocks_.back().size);
        blocks_.reserve(blocks_.size() + 1);
        blocks_.push_back({new std::byte[bytes], bytes});
    }
    next_ = blocks_[block].memory;
    end_ = next_ + blocks_[block].size;
    used_blocks_ = block + 1;
    make_room(size, alignment);
}

} // namespace orrery::detail
