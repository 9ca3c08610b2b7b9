#include "text/line_breaks.hpp"

#include <string_view>

namespace orrery::render {
namespace {

constexpr std::u32string_view never_first = U"!%),.:;?]}»’”…‥、。々〉》」』】〕〗〙〜ゝゞ・ーヽヾ！），．：；？］｝｡｣､"
                                            U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u00A0\u202F\u2060";
constexpr std::u32string_view never_last = U"([{«‘“〈《「『【〔〖〘（［｛｢\u00A0\u202F\u2060";

// Korean is left out: it has spaces, and reads better broken at those.
bool is_ideographic(char32_t c) {
    return (c >= 0x2E80 && c <= 0x312F) || (c >= 0x3190 && c <= 0xA4CF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFF01 && c <= 0xFF9F) || (c >= 0x20000 && c <= 0x3FFFF);
}

} // namespace

bool is_newline(char32_t c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

bool is_breaking_space(char32_t c) {
    return c == ' ' || c == '\t' || (c >= 0x2000 && c <= 0x200B && c != 0x2007) || c == 0x205F || c == 0x3000;
}

bool may_break(char32_t before, char32_t after) {
    if (is_breaking_space(after)) return false;
    if (is_breaking_space(before)) return true;
    // A hyphen before a digit may be a minus sign.
    const bool dash = std::u32string_view(U"-‐–—").contains(before) && after != before && (after < '0' || after > '9');
    return (dash || is_ideographic(before) || is_ideographic(after)) && !never_first.contains(after) &&
           !never_last.contains(before);
}

} // namespace orrery::render
