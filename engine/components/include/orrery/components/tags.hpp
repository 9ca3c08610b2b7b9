#pragma once

#include <orrery/reflect/fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// Labels from a scene file. For a label that systems select on, an empty struct as a component is faster.
struct Tags {
    std::vector<std::string> values;

    /// Linear in the number of labels.
    bool contains(std::string_view tag) const;

    static void describe(reflect::Describe<Tags>& type);
};

} // namespace orrery
