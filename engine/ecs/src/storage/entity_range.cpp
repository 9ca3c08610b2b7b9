#include <orrery/ecs/detail/entity_range.hpp>
#include <orrery/ecs/error.hpp>

namespace orrery::detail {

void EntityRange::extend(std::uint32_t size) {
    if (size > records_.capacity()) records_.reserve(grown(records_.capacity(), size), size_);
    for (; size_ < size; ++size_) records_[size_] = {};
}

void EntityRange::create(Entity* out, std::uint32_t count, std::uint32_t table, std::uint32_t first_row) {
    std::uint32_t done = 0;
    for (; done < count && free_ != 0; ++done) place(out[done] = reserve(), table, first_row + done);

    const std::uint32_t fresh = count - done;
    if (fresh > Entity::pipeline_bit - next_) throw_exhausted();
    const std::uint32_t first = next_;
    extend(first);
    if (first + fresh > records_.capacity()) records_.reserve(grown(records_.capacity(), first + fresh), size_);
    Record* const records = records_.get() + first;
    const std::uint32_t index = base_ | first;
    const std::uint32_t row = first_row + done;
    for (std::uint32_t i = 0; i < fresh; ++i) records[i] = {0, table, row + i};
    out += done;
    for (std::uint32_t i = 0; i < fresh; ++i) out[i] = {index + i, 0};
    size_ = next_ = first + fresh;
    live_ += fresh;
}

std::uint64_t EntityRange::hash() const {
    std::uint64_t hash = next_;
    for (std::uint32_t slot = free_; slot != 0; slot = records_[slot].row)
        hash = combine(hash, Entity{slot, records_[slot].generation}.bits());
    return hash;
}

void EntityRange::throw_exhausted() {
    throw Error("a world holds fewer than 2,147,483,648 entities");
}

} // namespace orrery::detail
