#include <orrery/ecs/detail/type_map.hpp>

#include <utility>

namespace orrery::detail {

void TypeMap::insert(const void* key, std::uint64_t hash, void* value) {
    const auto place = [this](const Entry& entry) {
        std::size_t i = entry.hash;
        while (entries_[i & mask_].key) ++i;
        entries_[i & mask_] = entry;
    };
    // At most an eighth full, so that nearly every look-up ends at the first entry.
    if (++size_ > mask_ / 8) {
        const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
        mask_ = entries_.size() - 1;
        for (const Entry& entry : old)
            if (entry.key) place(entry);
    }
    place({key, value, hash});
}

} // namespace orrery::detail
