#pragma once

#include "body.hpp"

#include <span>
#include <vector>

namespace orrery {

/// Compares a frame's touches, by rising id, with those that lasted from the frame before. Calls `began(touch)` and
/// `ended(other)` in turn for each other entity, and returns those that last into the next frame.
template <class Began, class Ended>
std::vector<Entity> follow_touches(std::vector<Entity> before, std::span<const Touch> touches, const Began& began,
                                   const Ended& ended) {
    // Loading gives new ids, and so a new order.
    std::ranges::sort(before);
    std::vector<Entity> lasting;
    auto old = before.begin();
    for (const Touch& touch : touches) {
        for (; old != before.end() && *old < touch.other; ++old) ended(*old);
        const bool known = old != before.end() && *old == touch.other;
        if (known) ++old;
        // Apart at the start though they touched at the end before: one was teleported, or has shrunk.
        if (known && touch.time > 0) ended(touch.other);
        if (!known || touch.time > 0) began(touch);
        if (touch.lasts)
            lasting.push_back(touch.other);
        else
            ended(touch.other);
    }
    for (; old != before.end(); ++old) ended(*old);
    return lasting;
}

} // namespace orrery
