#pragma once

#include <orrery/ecs/detail/component.hpp>

#include <vector>

namespace orrery::detail {

/// What a cascade keeps of each root that has children: the Local that it last saw, and the Global that came of it.
class CascadeRoots {
public:
    CascadeRoots(const TypeInfo& local, const TypeInfo& global) : locals_(local), globals_(global) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
    std::uint32_t slot(std::uint32_t place) const { return slots_[place]; }
    std::byte* local(std::uint32_t place) const { return locals_.at(place); }
    std::byte* global(std::uint32_t place) const { return globals_.at(place); }
    /// Whether it is new, so that its two values are not set yet. The answer is given once.
    bool take_new(std::uint32_t place) { return is_new_[place] && (is_new_[place] = 0, true); }
    std::uint32_t place_of(std::uint32_t slot) const { return places_[slot] - 1; }

    /// Does nothing if it is there.
    void add(std::uint32_t slot);
    /// The last takes its place.
    void remove(std::uint32_t place);

private:
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint8_t> is_new_;
    Buffer locals_;
    Buffer globals_;
    std::vector<std::uint32_t> places_; // by slot, and from 1
};

} // namespace orrery::detail
