#include <orrery/ecs/detail/entity_range.hpp>
#include <orrery/ecs/detail/world_image.hpp>
#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace orrery::detail {
namespace {

constexpr std::uint32_t slot_limit = Record::max_row + 1;

} // namespace

void throw_too_many_entities() {
    throw Error("a world holds fewer than 134,217,728 entities");
}

void EntityRange::extend(std::uint32_t size) {
    if (size <= size_) return;
    if (size > records_.capacity()) records_.reserve(grown(records_.capacity(), size), size_);
    // Some at a time, so that a spawn seldom comes here, and memory is not touched long before it is used.
    const std::size_t end = std::min<std::size_t>({records_.capacity(), size + std::size_t{255}, slot_limit});
    std::fill(records_.get() + size_, records_.get() + end, Record{});
    offered_ = size_ = static_cast<std::uint32_t>(end);
}

void EntityRange::take_in_reserved() {
    extend(next_ + reserved_);
    next_ += reserved_;
    dead_ += std::exchange(reserved_, 0);
}

void EntityRange::make_room(std::uint32_t count) {
    take_in_reserved();
    if (count > slot_limit - next_) throw_too_many_entities();
    extend(next_ + count);
}

void EntityRange::create(Entity* out, std::uint32_t count, std::uint32_t table, std::uint32_t first_row) {
    take_in_reserved();
    std::uint32_t done = 0;
    for (; done < count && free_ != 0; ++done) out[done] = create(table, first_row + done);

    const std::uint32_t fresh = count - done;
    if (fresh > slot_limit - next_) throw_too_many_entities();
    const std::uint32_t first = next_;
    if (first + fresh > records_.capacity()) records_.reserve(grown(records_.capacity(), first + fresh), size_);
    Record* const records = records_.get() + first;
    const std::uint32_t index = base_ | first;
    const std::uint32_t row = first_row + done;
    // As whole words, so that the loop vectorises.
    const auto bits = std::bit_cast<std::uint64_t>(Record::of(0, table, row));
    const auto next_row = std::bit_cast<std::uint64_t>(Record::of(0, 0, 1));
    for (std::uint64_t i = 0; i < fresh; ++i) records[i] = std::bit_cast<Record>(bits + i * next_row);
    out += done;
    for (std::uint32_t i = 0; i < fresh; ++i) out[i] = {index + i, 0};
    next_ = first + fresh;
    offered_ = size_ = std::max(size_, next_);
}

std::uint64_t EntityRange::hash() const {
    std::uint64_t hash = next_ + reserved_;
    for (std::uint32_t slot = free_; slot != 0; slot = records_[slot].row)
        hash = combine(hash, Entity(slot, records_[slot].generation).bits());
    return hash;
}

void EntityRange::save(IdsImage& image) const {
    image.records.assign(records_.get(), records_.get() + std::min(next_, size_));
    image.records.resize(next_);
    image.free = free_;
    image.live = next_ - dead_;
}

void EntityRange::restore(const IdsImage& image) {
    const auto count = static_cast<std::uint32_t>(image.records.size());
    extend(count);
    std::ranges::copy(image.records, records_.get());
    if (next_ > count) std::fill(records_.get() + count, records_.get() + next_, Record{});
    next_ = count;
    free_ = image.free;
    reserved_ = 0;
    dead_ = count - image.live;
}

} // namespace orrery::detail
