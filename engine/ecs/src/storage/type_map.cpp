#include <orrery/ecs/detail/type_map.hpp>

#include <algorithm>

namespace orrery::detail {

void* TypeMap::find_displaced(const void* key) const {
    const auto found = std::ranges::lower_bound(displaced_, key, {}, &Entry::key);
    return found != displaced_.end() && found->key == key ? found->value : nullptr;
}

void TypeMap::insert(const void* key, std::uint64_t hash, void* value) {
    if (Entry& place = places_[hash % place_count]; !place.key)
        place = {key, value};
    else
        displaced_.insert(std::ranges::lower_bound(displaced_, key, {}, &Entry::key), {key, value});
}

} // namespace orrery::detail
