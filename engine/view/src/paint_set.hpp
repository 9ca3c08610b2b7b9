#pragma once

#include <orrery/view/draw_list.hpp>

namespace orrery::view {

/// Makes it as a Paint{} is, but keeps the memory of its text and lists.
void reset(Paint& paint);

/// Adds to a frame's paints so that none is there twice, in the memory that the last frame's had.
class PaintSet {
public:
    /// The place of an equal paint, which is added if there is none. Constant time.
    PaintId add(const Paint& paint, std::vector<Paint>& paints);
    /// Leaves only the first, plain one.
    void take_back(std::vector<Paint>& paints);

private:
    static constexpr PaintId vacant = UINT32_MAX;

    PaintId& slot_for(const Paint& paint, std::span<const Paint> paints);

    std::vector<PaintId> slots_; // a hash table, at most half full
    std::vector<Paint> spare_;   // by the place that each had
};

} // namespace orrery::view
