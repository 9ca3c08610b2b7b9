#include "json_text.hpp"

#include <algorithm>

namespace orrery::json {
namespace {

using namespace std::string_view_literals;

void append_utf8(std::string& out, char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned lead[] = {0, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(lead[following] | code >> (6 * following));
    for (int i = following - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::optional<Fault> from_utf16(std::string_view bytes, bool big_endian, std::string& out) {
    const auto unit = [&](std::size_t i) -> char32_t {
        if (i + 1 >= bytes.size()) return 0;
        return static_cast<unsigned char>(bytes[i + !big_endian]) << 8 |
               static_cast<unsigned char>(bytes[i + big_endian]);
    };
    out.reserve(bytes.size() / 2 + 128);
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if (code >> 10 == 0xD800 >> 10 && unit(i + 2) >> 10 == 0xDC00 >> 10) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(i) & 0x3FF);
        } else if (code >= 0xD800 && code < 0xE000) {
            return Fault{out.size(), "the text is not valid UTF-16: half of a surrogate pair stands alone"};
        }
        append_utf8(out, code);
    }
    if (bytes.size() % 2 != 0) return Fault{out.size(), "the UTF-16 text ends in the middle of a character"};
    return {};
}

} // namespace

std::optional<Fault> to_utf8(std::string& text) {
    const std::string_view start = std::string_view(text).substr(0, 4);
    if (start == "\xFF\xFE\0\0"sv || start == "\0\0\xFE\xFF"sv ||
        (std::ranges::count(start, '\0') == 3 && start.substr(1, 2) == "\0\0"sv))
        return Fault{0, "the file is in UTF-32; save it as UTF-8"};

    // JSON starts with an ASCII character, so without a mark the zero byte beside it gives the byte order.
    const bool has_zero = start.size() >= 2 && (start[0] == 0) != (start[1] == 0);
    std::optional<Fault> fault;
    if (has_zero || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        const bool big_endian = start[0] == 0 || start[0] == '\xFE';
        const std::string bytes = std::move(text);
        text.clear();
        fault = from_utf16(bytes, big_endian, text);
    }
    // A tool that takes a mark for text adds a second one.
    std::size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with("\xEF\xBB\xBF")) marks += 3;
    text.erase(0, marks);
    if (fault) fault->offset = text.size();
    return fault;
}

std::optional<Fault> blank_extras(std::string& text) {
    std::size_t comma = std::string::npos;
    char previous = '[';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) {
            std::size_t end = i;
            if (text[i + 1] == '/') {
                while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
            } else {
                end = text.find("*/", i + 2);
                if (end == std::string::npos) return Fault{i, "this comment is never closed with */"};
                end += 2;
            }
            std::fill(text.data() + i, text.data() + end, ' ');
            i = end - 1;
            continue;
        }
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r') continue;
        if (c == '"')
            for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\';
        if ((c == ']' || c == '}') && comma != std::string::npos) text[comma] = ' ';
        comma = c == ',' && !"[{,:"sv.contains(previous) ? i : std::string::npos;
        previous = c;
    }
    return {};
}

std::vector<Position> positions(std::string_view text, std::span<const std::size_t> offsets) {
    std::vector<Position> found;
    found.reserve(offsets.size());
    Position here;
    std::size_t i = 0;
    for (const std::size_t offset : offsets) {
        for (; i < std::min(offset, text.size()); ++i) {
            if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n')))
                here = {here.line + 1, 1};
            else if ((text[i] & 0xC0) != 0x80)
                ++here.column;
        }
        found.push_back(here);
    }
    return found;
}

} // namespace orrery::json
