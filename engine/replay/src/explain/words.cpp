#include "explain/words.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/replay/history.hpp>

#include <algorithm>
#include <format>

namespace orrery::replay {
namespace {

constexpr std::size_t line_width = 110;

std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

} // namespace

std::string listed(std::span<const std::string> names, std::string_view last_joint) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i != 0) text += i + 1 == names.size() ? std::format(" {} ", last_joint) : ", ";
        text += reflect::printable(component_key(names[i]));
    }
    return text;
}

std::string in_columns(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], characters_in(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        text += indent;
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += row[i];
            if (i + 1 < row.size() && widths[i] != 0) text.append(widths[i] + 2 - characters_in(row[i]), ' ');
        }
        text += '\n';
    }
    return text;
}

std::string wrapped(std::string_view sentence) {
    std::string text;
    while (sentence.size() > line_width) {
        const std::size_t space = sentence.rfind(' ', line_width);
        if (space == std::string_view::npos) break;
        text.append(sentence.substr(0, space)).append("\n  ");
        sentence.remove_prefix(space + 1);
    }
    return text.append(sentence) + '\n';
}

} // namespace orrery::replay
