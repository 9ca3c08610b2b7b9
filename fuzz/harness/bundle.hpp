// An input that is several files has their contents in a fixed order, with a form feed between each two.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace orrery::fuzz {

/// Never empty.
std::vector<std::string> split_bundle(std::string_view bundle);
std::string join_bundle(std::span<const std::string> files);

/// Writes the files into the sandbox under these names, and removes those that the bundle lacks.
void write_bundle(std::string_view bundle, std::span<const std::string_view> names);

} // namespace orrery::fuzz
