#pragma once

#include <orrery/components/color.hpp>

#include <algorithm>

namespace orrery {

/// Fills a share of its UiElement, from the left.
struct UiProgressBar {
    float value = 0;
    float min = 0;
    float max = 1;
    Color color{};
    Color bg_color{0, 0, 0, 0.6F};
    Color border_color{0, 0, 0, 0};

    /// From 0 at `min` to 1 at `max`. It is 0 if those are equal.
    float share() const {
        if (min == max) return 0;
        return static_cast<float>(std::clamp((double{value} - min) / (double{max} - min), 0.0, 1.0));
    }

    static void describe(reflect::Describe<UiProgressBar>& type);
};

} // namespace orrery
