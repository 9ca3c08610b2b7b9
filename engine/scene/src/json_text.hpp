// The slow paths of reading JSON: other encodings, comments, and finding where things are.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace orrery::json {

struct Fault {
    std::size_t offset = 0;
    std::string message;
};

struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};

/// Turns a file's bytes into UTF-8 without a byte-order mark. On a fault, `text` holds what came before it.
std::optional<Fault> to_utf8(std::string& text);

/// Overwrites comments and trailing commas with spaces, so that every offset stays as it is.
std::optional<Fault> blank_extras(std::string& text);

/// Finds the first fault in strict JSON, noting on the way the offset of each key and value, until it has `enough`.
std::optional<Fault> scan(std::string_view text, std::vector<std::size_t>& offsets, std::size_t enough = SIZE_MAX);

/// The line and column of each of the ascending offsets, in one pass.
std::vector<Position> positions(std::string_view text, std::span<const std::size_t> offsets);

} // namespace orrery::json
