#pragma once

#include <orrery/components/color.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery::render {

struct Style {
    /// 0 for the text's own, or else 1 more than a place in its `colors`.
    std::uint32_t color = 0;
    bool bold = false;
    bool wave = false;

    bool operator==(const Style&) const = default;
};

/// A text's characters without its tags, and beside them what the tags made of each.
struct StyledText {
    std::vector<std::uint32_t> characters;
    std::vector<Style> styles;
    std::vector<Color> colors;

    /// Replaces the content. Unless `rich`, nothing is a tag. With `bold`, all of it is.
    void read(std::string_view text, bool rich, bool bold);
};

} // namespace orrery::render
