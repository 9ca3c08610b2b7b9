#include "text/markup.hpp"

#include "text/utf8.hpp"

#include <orrery/reflect.hpp>
#include <orrery/reflect/letter_case.hpp>

#include <optional>

namespace orrery::render {
namespace {

using reflect::same_in_any_case;

struct Tag {
    enum Kind : std::uint8_t { Bold, Wave, Tint, Escape };

    Kind kind;
    bool closes = false;
    Color color{};
    std::size_t start = 0, length = 0;
    /// One that has no partner is only text.
    bool paired = false;
};

std::optional<Color> read_color(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> names[] = {
        {"black", "#000"},     {"white", "#fff"},     {"gray", "#808080"}, {"grey", "#808080"},
        {"red", "#f00"},       {"green", "#0f0"},     {"blue", "#00f"},    {"yellow", "#ff0"},
        {"orange", "#ffa500"}, {"purple", "#a020f0"}, {"cyan", "#0ff"},    {"magenta", "#f0f"},
        {"gold", "#ffd700"},   {"silver", "#c0c0c0"}, {"pink", "#ffc0cb"}, {"brown", "#8b4513"}};
    for (const auto& [name, hex] : names)
        if (same_in_any_case(text, name)) text = hex;
    if (!text.starts_with('#')) return {};
    Color color;
    reflect::Decoder decoder;
    decoder.read(color, reflect::Value(std::string(text)));
    return decoder.failed() ? std::nullopt : std::optional(color);
}

/// `inside` is what stands between the brackets.
std::optional<Tag> read_tag(std::string_view inside) {
    const bool closes = inside.starts_with('/');
    inside.remove_prefix(closes ? 1 : 0);
    if (same_in_any_case(inside, "b")) return Tag{Tag::Bold, closes};
    if (same_in_any_case(inside, "wave")) return Tag{Tag::Wave, closes};
    if (closes) return same_in_any_case(inside, "color") ? std::optional(Tag{Tag::Tint, true}) : std::nullopt;
    constexpr std::string_view prefix = "color=";
    if (!same_in_any_case(inside.substr(0, prefix.size()), prefix)) return {};
    return read_color(inside.substr(prefix.size())).transform([](Color color) { return Tag{Tag::Tint, false, color}; });
}

/// A closing tag pairs with the latest open one of its kind, so different kinds may overlap.
std::vector<Tag> find_tags(std::string_view text) {
    constexpr std::size_t longest_tag = 24;
    std::vector<Tag> tags;
    std::array<std::vector<std::size_t>, Tag::Escape> open;
    for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
        const std::string_view rest = text.substr(at + 1, longest_tag);
        if (rest.starts_with('[')) {
            tags.push_back({.kind = Tag::Escape, .start = at++, .length = 1, .paired = true});
            continue;
        }
        const std::size_t end = rest.find(']');
        std::optional<Tag> tag = end == std::string_view::npos ? std::nullopt : read_tag(rest.substr(0, end));
        if (!tag) continue;
        tag->start = at;
        tag->length = end + 2;
        std::vector<std::size_t>& waiting = open[tag->kind];
        if (!tag->closes) {
            waiting.push_back(tags.size());
        } else if (!waiting.empty()) {
            tag->paired = tags[waiting.back()].paired = true;
            waiting.pop_back();
        }
        tags.push_back(*tag);
    }
    std::erase_if(tags, [](const Tag& tag) { return !tag.paired; });
    return tags;
}

} // namespace

void StyledText::read(std::string_view text, bool rich, bool bold) {
    characters.clear();
    styles.clear();
    colors.clear();
    int bolds = bold ? 1 : 0, waves = 0;
    std::vector<std::uint32_t> tints;
    const auto append = [&](std::string_view plain) {
        while (!plain.empty()) characters.push_back(take_character(plain));
        styles.resize(characters.size(), {tints.empty() ? 0 : tints.back(), bolds > 0, waves > 0});
    };

    std::size_t done = 0;
    for (const Tag& tag : rich ? find_tags(text) : std::vector<Tag>()) {
        append(text.substr(done, tag.start - done));
        done = tag.start + tag.length;
        if (tag.kind == Tag::Bold) bolds += tag.closes ? -1 : 1;
        if (tag.kind == Tag::Wave) waves += tag.closes ? -1 : 1;
        if (tag.kind != Tag::Tint) continue;
        if (tag.closes) {
            tints.pop_back();
        } else {
            colors.push_back(tag.color);
            tints.push_back(static_cast<std::uint32_t>(colors.size()));
        }
    }
    append(text.substr(done));
}

} // namespace orrery::render
