#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>

#include <utility>

namespace orrery::reflect {
namespace {

constexpr std::pair<std::string_view, std::string_view> impostors[] = {
    {"\u00A0", "a no-break space (U+00A0)"},
    {"\u202F", "a narrow no-break space (U+202F)"},
    {"\u2009", "a thin space (U+2009)"},
    {"\u3000", "a full-width space (U+3000)"},
    {"\u200B", "a zero-width space (U+200B)"},
    {"\uFEFF", "a byte-order mark (U+FEFF)"},
    {"\u2018", "a curly quote (U+2018)"},
    {"\u2019", "a curly quote (U+2019)"},
    {"\u201C", "a curly quote (U+201C)"},
    {"\u201D", "a curly quote (U+201D)"},
    {"\u201E", "a curly quote (U+201E)"},
    {"\u2212", "a typographic minus (U+2212)"},
    {"\u2013", "a dash that is no minus (U+2013)"},
    {"\u2014", "a dash that is no minus (U+2014)"},
    {"\uFF0C", "a full-width comma (U+FF0C)"},
    {"\uFF1A", "a full-width colon (U+FF1A)"},
};

/// Accents, the vowels and finals of Hangul, and the voicing marks of kana: what macOS splits off a letter in a name.
bool is_combining(std::string_view character) {
    return (character >= "\u0300" && character <= "\u036F") || (character >= "\u1160" && character <= "\u11FF") ||
           character == "\u3099" || character == "\u309A";
}

/// Takes a character with the marks that combine with it, or a byte that is not UTF-8.
std::string_view take_letter(std::string_view& text) {
    std::size_t end = std::max<std::size_t>(utf8_length(text), 1);
    while (is_combining(text.substr(end, utf8_length(text.substr(end))))) end += utf8_length(text.substr(end));
    const std::string_view letter = text.substr(0, end);
    text.remove_prefix(end);
    return letter;
}

/// What a letter has in common with its other encodings. With no tables of Unicode, that is only its writing system.
std::string letter_family(std::string_view letter) {
    if (letter.size() == 1 && (letter[0] & 0x80) == 0) return {lower(letter[0])};
    if (utf8_length(letter) == 0 || letter < "\u0530" || (letter >= "\u1E00" && letter < "\u2000")) return "/accented";
    if ((letter >= "\u1100" && letter < "\u1200") || (letter >= "\uAC00" && letter < "\uD7A4")) return "/hangul";
    return std::string(letter >= "\u3040" && letter < "\u3100" ? "/kana" : letter);
}

/// Whether it is one valid character beyond ASCII.
bool is_composed(std::string_view letter) {
    return letter.size() > 1 && utf8_length(letter) == letter.size();
}

} // namespace

std::string first_impostor(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        if (length == 0) return "a byte that is not UTF-8 (" + printable(text.substr(0, 1)) + ")";
        if (length > 1)
            for (const auto& [character, name] : impostors)
                if (text.starts_with(character)) return std::string(name);
        text.remove_prefix(length);
    }
    return {};
}

std::string_view slight_difference(std::string_view a, std::string_view b) {
    std::string_view found;
    while (!a.empty() && !b.empty()) {
        const std::string_view one = take_letter(a), other = take_letter(b);
        if (one == other) continue;
        if (same_in_any_case(one, other))
            found = "differs in upper and lower case";
        else if (letter_family(one) == letter_family(other) && is_composed(one) != is_composed(other))
            found = "has its accents encoded in another way";
        else
            return {};
    }
    return a.empty() && b.empty() ? found : std::string_view();
}

std::string likeness(std::string_view name) {
    std::string key;
    while (!name.empty()) key += letter_family(take_letter(name));
    return key;
}

} // namespace orrery::reflect
