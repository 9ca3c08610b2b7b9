// The slow paths of reading JSON: comments, and finding where things are.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace orrery::json {

struct Fault {
    std::size_t offset = 0;
    std::string message;
};

/// Overwrites comments and trailing commas with spaces, so that every offset stays as it is.
std::optional<Fault> blank_extras(std::string& text);

/// Finds the first fault in strict JSON, noting on the way the offset of each key and value, until it has `enough`.
std::optional<Fault> scan(std::string_view text, std::vector<std::size_t>& offsets, std::size_t enough = SIZE_MAX);

} // namespace orrery::json
