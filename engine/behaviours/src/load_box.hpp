#pragma once

#include <orrery/components/math.hpp>
#include <orrery/reflect/decoder.hpp>

namespace orrery {

/// Reads a component that has a box, and refuses one that is inside out. `corners` gives min x, min y, max x, max y.
template <class T, class Corners>
void load_box(T& component, const reflect::Value& value, reflect::Decoder& decoder, Corners corners) {
    const std::size_t known = decoder.problems.size();
    decoder.read_fields(reflect::type_of<T>(), &component, value);
    for (std::size_t i = known; i < decoder.problems.size(); ++i)
        if (decoder.problems[i].severity == reflect::Severity::Error) return;

    const Vec4 box = corners(component);
    for (const int axis : {0, 1})
        if (box[axis] > box[axis + 2])
            decoder.error(value, std::string("the minimum ") + "xy"[axis] + ", " + summary(reflect::Value(box[axis])) +
                                     ", is above the maximum, " + summary(reflect::Value(box[axis + 2])));
}

/// The same for one with a `min` and a `max`.
inline constexpr auto load_min_and_max = [](auto& component, const reflect::Value& value, reflect::Decoder& decoder) {
    load_box(component, value, decoder, [](const auto& box) { return Vec4(box.min, box.max); });
};

} // namespace orrery
