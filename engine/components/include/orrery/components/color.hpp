#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Linear red, green and blue, and opacity. A file gives 3 or 4 numbers, or sRGB hex such as "#1a1a1f".
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    static void describe(reflect::Describe<Color>& type);
};

} // namespace orrery
