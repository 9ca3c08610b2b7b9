#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace orrery::reflect {
namespace {

constexpr std::size_t longest_name = 64;

// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::array<std::size_t, longest_name + 1> before{}, previous{}, row{};
    for (std::size_t j = 0; j <= b.size(); ++j) row[j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before = previous;
        previous = row;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]))});
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1]))
                row[j] = std::min(row[j], before[j - 2] + 1);
        }
    }
    return row[b.size()];
}

// C0, DEL and C1 drive a terminal; U+2028 to U+202E and U+2066 to U+2069 break or reorder the line; U+200B
// and U+FEFF cannot be seen.
bool is_control(std::string_view character) {
    if (character.size() == 1) return character[0] < ' ' || character[0] == '\x7F';
    return character < "\xC2\xA0" || (character >= "\xE2\x80\xA8" && character < "\xE2\x80\xAF") ||
           (character > "\xE2\x81\xA5" && character < "\xE2\x81\xAA") || character == "\u200B" || character == "\uFEFF";
}

} // namespace

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const unsigned first = byte(0);
    if (first < 0x80) return 1;
    const std::size_t length = first < 0xC2 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF5 ? 4 : 0;
    if (length == 0 || length > text.size()) return 0;
    for (std::size_t i = 1; i < length; ++i)
        if ((byte(i) & 0xC0) != 0x80) return 0;
    const bool overlong = (first == 0xE0 && byte(1) < 0xA0) || (first == 0xF0 && byte(1) < 0x90);
    const bool no_character = (first == 0xED && byte(1) > 0x9F) || (first == 0xF4 && byte(1) > 0x8F);
    return overlong || no_character ? 0 : length;
}

bool is_utf8(std::string_view text) {
    while (const std::size_t length = utf8_length(text)) text.remove_prefix(length);
    return text.empty();
}

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        text.remove_prefix(character.size());
        if (length != 0 && !is_control(character)) {
            out += character;
        } else if (character == "\n" || character == "\t") {
            out += character == "\n" ? "\\n" : "\\t";
        } else {
            constexpr std::string_view digits = "0123456789abcdef";
            for (const char c : character) out.append("\\x").append({digits[(c >> 4) & 15], digits[c & 15]});
        }
    }
    return out;
}

std::string quote(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && end < 80) end += std::max<std::size_t>(utf8_length(text.substr(end)), 1);
    return '"' + printable(text.substr(0, end)) + (end < text.size() ? "...\"" : "\"");
}

std::string number_text(double number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
    char digits[32];
    const bool whole = std::abs(number) < 1e15 && number == std::trunc(number);
    return {digits, whole ? std::to_chars(digits, std::end(digits), number, std::chars_format::fixed).ptr
                          : std::to_chars(digits, std::end(digits), number).ptr};
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
    std::string_view best;
    std::size_t least = longest_name;
    if (name.size() > longest_name) return best;
    for (const std::string_view candidate : known) {
        if (candidate.size() > longest_name) continue;
        const std::size_t distance = edit_distance(name, candidate);
        const bool abbreviates = name.size() >= 3 && edit_distance(name, candidate.substr(0, name.size())) == 0;
        const bool resembles = abbreviates || distance <= std::max(name.size(), candidate.size()) / 2;
        if (resembles && distance < least) {
            best = candidate;
            least = distance;
        }
    }
    return best;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    // Such a name would look just like the one that was given.
    for (const std::string_view candidate : known)
        if (const std::string_view difference = slight_difference(name, candidate);
            !difference.empty() && !same_in_any_case(name, candidate))
            return " (did you mean " + quote(candidate) + ", which " + std::string(difference) + "?)";
    const std::string_view nearest = nearest_name(name, known);
    return nearest.empty() ? "" : " (did you mean " + quote(nearest) + "?)";
}

} // namespace orrery::reflect
