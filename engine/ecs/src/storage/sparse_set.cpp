#include <orrery/ecs/detail/sparse_set.hpp>

namespace orrery::detail {

void SparseSet::make_room(std::size_t page) {
    if (size_ == entities_.capacity()) {
        const std::size_t capacity = grown(size_, size_ + 1);
        values.reserve(capacity, size_);
        entities_.reserve(capacity, size_);
    }
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (pages_[page].empty()) pages_[page].assign(page_size, absent);
}

} // namespace orrery::detail
