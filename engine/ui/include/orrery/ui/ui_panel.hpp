#pragma once

#include <orrery/components/color.hpp>

namespace orrery {

/// Fills its UiElement with a colour.
struct UiPanel {
    Color color{};

    static void describe(reflect::Describe<UiPanel>& type);
};

} // namespace orrery
