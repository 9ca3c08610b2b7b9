#include "json_text.hpp"

#include <algorithm>

namespace orrery::json {

using namespace std::string_view_literals;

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

} // namespace orrery::json
