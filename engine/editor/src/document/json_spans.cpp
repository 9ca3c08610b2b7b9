#include "document/json_spans.hpp"

#include <algorithm>

namespace orrery::editor {
namespace {

std::size_t past_comment(std::string_view text, std::size_t at) {
    if (text[at + 1] == '*') return text.find("*/", at + 2) + 2;
    return std::min(text.find_first_of("\r\n", at), text.size());
}

std::size_t past_space(std::string_view text, std::size_t at) {
    while (true) {
        at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
        if (at == text.size() || text[at] != '/') return at;
        at = past_comment(text, at);
    }
}

std::size_t past_string(std::string_view text, std::size_t at) {
    for (++at; text[at] != '"'; ++at) at += text[at] == '\\';
    return at + 1;
}

std::size_t past_value(std::string_view text, std::size_t at) {
    if (text[at] == '"') return past_string(text, at);
    if (text[at] != '[' && text[at] != '{') return std::min(text.find_first_of(" \t\r\n,]}/", at), text.size());
    for (int depth = 0;;) {
        const char c = text[at];
        at = c == '"' ? past_string(text, at) : c == '/' ? past_comment(text, at) : at + 1;
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth == 0) return at;
    }
}

/// A comment that more follows on its line is about that, and not about what came before.
std::size_t past_remark(std::string_view text, std::size_t at) {
    std::size_t end = at, next = text.find_first_not_of(" \t", at);
    for (; text[next] == '/'; next = text.find_first_not_of(" \t", end)) end = past_comment(text, next);
    return text[next] == '\r' || text[next] == '\n' ? end : at;
}

} // namespace

std::string_view root_span(std::string_view text) {
    const std::size_t begin = past_space(text, 0);
    return text.substr(begin, past_value(text, begin) - begin);
}

ContainerSpan container_span(std::string_view text) {
    ContainerSpan container;
    std::size_t at = 1;
    const auto take = [&](std::size_t end) {
        const std::string_view taken = text.substr(at, end - at);
        at = end;
        return taken;
    };
    while (past_space(text, at) + 1 != text.size()) {
        ItemSpan& item = container.items.emplace_back();
        item.lead = take(past_space(text, at));
        if (text[0] == '{') item.key = take(past_space(text, past_space(text, past_string(text, at)) + 1));
        item.value = take(past_value(text, at));
        if (const std::size_t next = past_space(text, at); text[next] == ',') {
            item.before_comma = take(next);
            item.has_comma = true;
            ++at;
        }
        item.remark = take(past_remark(text, at));
    }
    container.close = take(text.size() - 1);
    return container;
}

} // namespace orrery::editor
