#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>

namespace orrery {

struct Base64Error {
    std::string message;
    /// The byte of the text that is to blame, or 0 if none is.
    std::size_t at = 0;
};

/// The bytes that a text in base64 stands for. It may have white space anywhere, and need not be padded.
std::expected<std::string, Base64Error> decode_base64(std::string_view text);

} // namespace orrery
