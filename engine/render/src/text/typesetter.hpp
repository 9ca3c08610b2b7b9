#pragma once

#include "text/paragraph.hpp"

#include <unordered_map>

namespace orrery::render {

/// Lays texts out, and remembers the layouts.
class Typesetter {
public:
    struct Settings {
        /// In ems. 0 is no limit.
        float wrap_width = 0;
        bool rich = false;
        bool bold = false;

        bool operator==(const Settings&) const = default;
    };

    /// Forgets the layouts that the last frame did not use, once those are many.
    void begin_frame();
    /// Valid for this frame.
    const TextLayout& lay_out(std::string_view text, const Settings& settings, const Face& own, const Face& built_in);

private:
    template <class String>
    struct Key {
        String text;
        Settings settings;
        std::uint32_t face;
    };
    /// Both the hash and the comparison, so that a look-up copies no text.
    struct ByContent {
        using is_transparent = void;

        std::size_t operator()(const auto& key) const {
            return std::hash<std::string_view>()(key.text) + key.face * 31 +
                   std::hash<float>()(key.settings.wrap_width);
        }
        bool operator()(const auto& a, const auto& b) const {
            return a.face == b.face && a.settings == b.settings && a.text == b.text;
        }
    };
    struct Kept {
        TextLayout layout;
        std::size_t bytes = 0;
        std::uint64_t frame = 0;
    };

    void add_paragraph(std::span<const std::uint32_t> characters, float wrap_width, TextLayout& layout);
    /// Where the line that starts at `first` ends. It takes at least one cluster.
    std::size_t fill_line(std::span<const std::uint32_t> characters, std::span<const float> widths, std::size_t first,
                          float wrap_width) const;

    StyledText styled_;
    Paragraph paragraph_;
    std::unordered_map<Key<std::string>, Kept, ByContent, ByContent> kept_;
    std::size_t bytes_kept_ = 0, bytes_used_ = 0;
    std::uint64_t frame_ = 1;
};

} // namespace orrery::render
