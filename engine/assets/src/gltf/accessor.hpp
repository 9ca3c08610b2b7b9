#pragma once

#include "source.hpp"

namespace orrery::gltf {

/// How many numbers an element of the accessor has; 0 for a matrix.
std::size_t width_of(const Value& accessor);

/// An accessor's numbers side by side: as floats, or for indices as std::uint32_t. Throws if it leaves its buffer view.
template <class T>
std::vector<T> read_accessor(Source& source, const Value& index);

} // namespace orrery::gltf
