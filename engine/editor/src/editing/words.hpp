// Keys and counts as people read and search them.
#pragma once

#include <orrery/reflect/letter_case.hpp>

#include <algorithm>
#include <format>
#include <string>

namespace orrery::editor {

/// Whether each word of the query is somewhere in the text, in any case. An underscore counts as a space.
inline bool matches_search(std::string_view text, std::string_view query) {
    while (!query.empty()) {
        const std::string_view word = query.substr(0, query.find_first_of(" _"));
        if (!word.empty() && std::ranges::search(text, word, {}, reflect::lower, reflect::lower).empty()) return false;
        query.remove_prefix(std::min(word.size() + 1, query.size()));
    }
    return true;
}

/// `1 row`, `12,000 rows`.
inline std::string counted_text(std::size_t count, std::string_view one, std::string_view many) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return std::format("{} {}", digits, count == 1 ? one : many);
}

/// `Rigid Body 3D` for `rigid_body_3d`.
inline std::string title_of(std::string_view key) {
    std::string title;
    while (!key.empty()) {
        const std::string_view word = key.substr(0, key.find('_'));
        const bool is_initials = word == "2d" || word == "3d" || word == "ui" || word == "id" || word == "uv";
        if (!title.empty()) title += ' ';
        for (std::size_t i = 0; i < word.size(); ++i)
            title +=
                (i == 0 || is_initials) && word[i] >= 'a' && word[i] <= 'z' ? static_cast<char>(word[i] - 32) : word[i];
        key.remove_prefix(std::min(word.size() + 1, key.size()));
    }
    return title;
}

} // namespace orrery::editor
