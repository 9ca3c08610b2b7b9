#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <algorithm>
#include <span>
#include <string_view>

namespace orrery::scene {

/// `entity "Crate", velocity.x: expected a number`, without the parts that are empty.
inline std::string locate(std::string_view owner, std::string_view path, std::string_view message) {
    std::string place(owner);
    if (!path.empty()) place.append(place.empty() ? "" : ", ").append(path);
    return place.append(place.empty() ? "" : ": ").append(message);
}

/// `patrol.route` from `patrol` and `route`; `tags[0]` from `tags` and `[0]`.
inline std::string join_path(std::string_view outer, std::string_view inner) {
    return std::string(outer).append(outer.empty() || inner.empty() || inner[0] == '[' ? "" : ".").append(inner);
}

/// Puts one file's diagnostics in the order in which a reader meets them.
inline void sort_by_place(std::span<Diagnostic> diagnostics) {
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& one) { return std::pair(one.line, one.column); });
}

} // namespace orrery::scene
