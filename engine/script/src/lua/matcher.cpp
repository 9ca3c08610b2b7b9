#include "matcher.hpp"

namespace orrery::scripting::lua {
namespace {

constexpr int max_depth = 200;

/// Whether `%name` stands for the letter. Only ASCII counts, whatever the locale.
bool in_named_class(unsigned char letter, unsigned char name) {
    const auto within = [letter](char low, char high) { return letter >= low && letter <= high; };
    const bool digit = within('0', '9'), alphabetic = within('a', 'z') || within('A', 'Z'), graphic = within('!', '~');
    const bool negated = name >= 'A' && name <= 'Z';
    switch (negated ? name - 'A' + 'a' : name) {
    case 'a': return alphabetic != negated;
    case 'c': return (letter < ' ' || letter == 127) != negated;
    case 'd': return digit != negated;
    case 'g': return graphic != negated;
    case 'l': return within('a', 'z') != negated;
    case 'p': return (graphic && !alphabetic && !digit) != negated;
    case 's': return (letter == ' ' || within('\t', '\r')) != negated;
    case 'u': return within('A', 'Z') != negated;
    case 'w': return (alphabetic || digit) != negated;
    case 'x': return (digit || within('a', 'f') || within('A', 'F')) != negated;
    default: return letter == name;
    }
}

} // namespace

void Matcher::refuse(const char* message) const {
    luaL_error(thread_, "%s", message);
    std::unreachable();
}

std::size_t Matcher::end_of_class(std::size_t item) const {
    if (pattern_[item] == '%') {
        if (item + 1 == pattern_.size()) refuse("malformed pattern (ends with '%')");
        return item + 2;
    }
    if (pattern_[item] != '[') return item + 1;
    // A set's first member may be a ].
    std::size_t at = item + (pattern_at(item + 1) == '^' ? 2 : 1);
    do {
        if (at >= pattern_.size()) refuse("malformed pattern (missing ']')");
        at += pattern_[at] == '%' ? 2 : 1;
    } while (pattern_at(at) != ']');
    return at + 1;
}

bool Matcher::in_class(unsigned char letter, std::size_t item, std::size_t end) const {
    const auto byte = [this](std::size_t at) { return static_cast<unsigned char>(pattern_[at]); };
    if (byte(item) == '.') return true;
    if (byte(item) == '%') return in_named_class(letter, byte(item + 1));
    if (byte(item) != '[') return byte(item) == letter;

    const bool negated = byte(item + 1) == '^';
    for (std::size_t at = item + (negated ? 2 : 1); at < end - 1; ++at) {
        bool found = byte(at) == letter;
        if (byte(at) == '%') {
            found = in_named_class(letter, byte(++at));
        } else if (byte(at + 1) == '-' && at + 2 < end - 1) {
            found = letter >= byte(at) && letter <= byte(at + 2);
            at += 2;
        }
        if (found) return !negated;
    }
    return negated;
}

bool Matcher::takes(std::size_t at, std::size_t item, std::size_t end) {
    charge(thread_, 1 + (end - item) / 4);
    return at < text_.size() && in_class(static_cast<unsigned char>(text_[at]), item, end);
}

std::size_t Matcher::match(std::size_t begin) {
    count_ = 0;
    begin_ = begin;
    return end_ = attempt(begin, 0);
}

std::size_t Matcher::attempt(std::size_t at, std::size_t item) {
    charge(thread_, 1);
    if (++depth_ > max_depth) refuse("pattern too complex");
    const std::size_t end = follow(at, item);
    --depth_;
    return end;
}

std::size_t Matcher::follow(std::size_t at, std::size_t item) {
    while (item < pattern_.size() && at != none) {
        const char first = pattern_[item], second = pattern_at(item + 1);
        if (first == '(') return capture(at, item + 1);
        if (first == ')') return close_capture(at, item + 1);
        if (first == '$' && item + 1 == pattern_.size()) return at == text_.size() ? at : none;
        if (first == '%' && (second == 'b' || second == 'f' || (second >= '0' && second <= '9'))) {
            at = special(at, item);
            continue;
        }

        const std::size_t end = end_of_class(item);
        const bool taken = takes(at, item, end);
        if (!std::string_view("?*+-").contains(pattern_at(end))) {
            at = taken ? at + 1 : none;
            item = end;
            continue;
        }
        if (taken && pattern_[end] != '?') return repeat(at, item, end);
        if (pattern_[end] == '+') return none;
        if (const std::size_t with = taken ? attempt(at + 1, end + 1) : none; with != none) return with;
        item = end + 1;
    }
    return at;
}

std::size_t Matcher::repeat(std::size_t at, std::size_t item, std::size_t sign) {
    if (pattern_[sign] == '-') {
        for (;; ++at)
            if (const std::size_t end = attempt(at, sign + 1); end != none || !takes(at, item, sign)) return end;
    }
    const std::size_t least = pattern_[sign] == '+' ? at + 1 : at;
    while (takes(at, item, sign)) ++at;
    for (;; --at)
        if (const std::size_t end = attempt(at, sign + 1); end != none || at == least) return end;
}

std::size_t Matcher::capture(std::size_t at, std::size_t item) {
    if (count_ == max_captures) refuse("too many captures");
    const bool is_position = pattern_at(item) == ')';
    captures_[count_++] = {at, is_position ? position : unfinished};
    const std::size_t end = attempt(at, is_position ? item + 1 : item);
    if (end == none) --count_;
    return end;
}

std::size_t Matcher::close_capture(std::size_t at, std::size_t item) {
    int index = count_ - 1;
    while (index >= 0 && captures_[index].size != unfinished) --index;
    if (index < 0) refuse("invalid pattern capture");
    captures_[index].size = at - captures_[index].begin;
    const std::size_t end = attempt(at, item);
    if (end == none) captures_[index].size = unfinished;
    return end;
}

std::size_t Matcher::special(std::size_t at, std::size_t& item) {
    const char kind = pattern_[item + 1];
    item += 2;
    if (kind == 'f') {
        if (pattern_at(item) != '[') refuse("missing '[' after '%f' in pattern");
        const std::size_t set = std::exchange(item, end_of_class(item));
        charge(thread_, item - set);
        const auto inside = [&](std::size_t place) {
            return in_class(place < text_.size() ? static_cast<unsigned char>(text_[place]) : 0, set, item);
        };
        return !inside(at - 1) && inside(at) ? at : none;
    }
    if (kind == 'b') {
        if (item + 2 > pattern_.size()) refuse("malformed pattern (missing arguments to '%b')");
        const char opening = pattern_[item], closing = pattern_[item + 1];
        item += 2;
        if (at == text_.size() || text_[at] != opening) return none;
        for (std::size_t open = 1; ++at < text_.size();) {
            charge(thread_, 1);
            if (text_[at] == closing && --open == 0) return at + 1;
            if (text_[at] != closing && text_[at] == opening) ++open;
        }
        return none;
    }
    const int index = kind - '1';
    if (index < 0 || index >= count_ || captures_[index].size == unfinished) refuse("invalid capture index in pattern");
    const auto [begin, size] = captures_[index];
    if (size == position) return none;
    charge(thread_, 1 + size / 32);
    return text_.substr(at).starts_with(text_.substr(begin, size)) ? at + size : none;
}

void Matcher::push_capture(int index) const {
    if (index >= std::max(count_, 1)) refuse("invalid capture index in replacement string");
    const auto [begin, size] = count_ == 0 ? Capture{begin_, end_ - begin_} : captures_[index];
    if (size == unfinished) refuse("unfinished capture");
    if (size == position)
        lua_pushinteger(thread_, static_cast<lua_Integer>(begin) + 1);
    else
        push_text(thread_, text_.substr(begin, size));
}

int Matcher::push_captures() const {
    const int count = std::max(count_, 1);
    luaL_checkstack(thread_, count, "too many captures");
    for (int index = 0; index < count; ++index) push_capture(index);
    return count;
}

} // namespace orrery::scripting::lua
