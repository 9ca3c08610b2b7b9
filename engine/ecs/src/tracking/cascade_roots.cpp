#include "tracking/cascade_roots.hpp"

namespace orrery::detail {

void CascadeRoots::add(std::uint32_t slot) {
    if (slot >= places_.size()) places_.resize(slot + std::size_t{1});
    if (places_[slot] != 0) return;
    for (Buffer* values : {&locals_, &globals_})
        if (size() == values->capacity()) values->reserve(grown(size(), size() + std::size_t{1}), size());
    is_new_.push_back(1);
    slots_.push_back(slot);
    places_[slot] = size();
}

void CascadeRoots::remove(std::uint32_t place) {
    const std::uint32_t last = size() - 1;
    places_[slots_[last]] = place + 1;
    places_[slots_[place]] = 0;
    locals_.erase(place, last);
    globals_.erase(place, last);
    slots_[place] = slots_[last];
    is_new_[place] = is_new_[last];
    slots_.pop_back();
    is_new_.pop_back();
}

} // namespace orrery::detail
