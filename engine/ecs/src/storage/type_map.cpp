#include <orrery/ecs/detail/type_map.hpp>

#include <algorithm>

namespace orrery::detail {

void* TypeMap::search(const void* key) const {
    const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
    return found != entries_.end() && found->key == key ? found->value : nullptr;
}

void TypeMap::put(const void* key, std::uint64_t hash, void* value) {
    const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
    if (found == entries_.end() || found->key != key) entries_.insert(found, {key, value});
    places_[hash % place_count] = {key, value};
}

void TypeMap::erase(const std::vector<void*>& values) {
    const auto goes = [&](const Entry& entry) { return std::ranges::binary_search(values, entry.value); };
    std::erase_if(entries_, goes);
    std::ranges::replace_if(places_, goes, Entry{});
}

} // namespace orrery::detail
