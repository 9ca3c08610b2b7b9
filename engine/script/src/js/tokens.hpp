#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery::scripting::js {

struct Token {
    enum class Kind : std::uint8_t {
        Word,     ///< a name or a keyword
        Property, ///< a word after a dot
        String,
        Literal, ///< a number, a regular expression or a piece of a template
        Mark,
        End,
    };

    Kind kind = Kind::End;
    /// A view of the source.
    std::string_view text;
    std::uint32_t line = 0;
    /// The brackets around it. A bracket is outside itself.
    std::uint32_t depth = 0;
    /// Of a bracket, the index of its partner.
    std::size_t partner = 0;

    bool is(std::string_view spelling) const { return (kind == Kind::Word || kind == Kind::Mark) && text == spelling; }
    /// A word that is not reserved.
    bool is_name() const;
};

/// Splits JavaScript well enough to find its declarations, and never fails: QuickJS judges the syntax. The first token
/// and the last are of the kind End.
std::vector<Token> tokenize(std::string_view source);

/// Whether `word` is one of `words`, which spaces separate.
bool among(std::string_view word, std::string_view words);

} // namespace orrery::scripting::js
