// The one place where the bytes of people's files become text.
#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <span>

namespace orrery {

/// How a text was saved.
struct TextForm {
    std::string encoding = "UTF-8";
    /// The byte-order mark before it, and the Ctrl-Z or NUL after it, in UTF-8.
    std::string mark, ending;

    /// The bytes of a file in this form. Throws an Error if the encoding cannot hold the text.
    std::string encode(std::string_view text) const;
};

struct DecodedText {
    /// UTF-8, with the line ends that it had.
    std::string text;
    TextForm form;
};

/// A byte-order mark tells UTF-8, UTF-16 or UTF-32, and so do the zeros in a first character of ASCII. A file with
/// neither is in the encoding that it has `declared`, or else in UTF-8, which is passed on unchecked: a reader refuses
/// stray bytes where they matter, and so lets them be in comments. `name` stands for the file in the error.
std::expected<DecodedText, Diagnostic> decode_text(std::string bytes, std::string_view name,
                                                   std::string_view declared = {});

struct TextPosition {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};

/// The line and column of each of the ascending offsets, in one pass. LF, CRLF and CR each end a line.
std::vector<TextPosition> positions_in(std::string_view text, std::span<const std::size_t> offsets);

/// An error at that offset in the text of the file `name`.
Diagnostic error_in(std::string_view text, std::size_t offset, std::string_view name, std::string message);

/// `; this line has a no-break space (U+00A0)` for the line that holds the offset, or nothing. It ends the message of
/// a parser that does not say what it stumbled on.
std::string impostor_on_line(std::string_view text, std::size_t offset);

} // namespace orrery
