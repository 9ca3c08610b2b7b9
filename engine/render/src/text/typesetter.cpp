#include "text/typesetter.hpp"

#include "text/line_breaks.hpp"

#include <algorithm>

namespace orrery::render {
namespace {

constexpr std::size_t spare_bytes = 1 << 20;

} // namespace

void Typesetter::begin_frame() {
    if (bytes_kept_ > spare_bytes + 2 * bytes_used_) {
        std::erase_if(kept_, [&](const auto& entry) { return entry.second.frame != frame_; });
        bytes_kept_ = bytes_used_;
    }
    bytes_used_ = 0;
    ++frame_;
}

const TextLayout& Typesetter::lay_out(std::string_view text, const Settings& settings, const Face& own,
                                      const Face& built_in) {
    auto found = kept_.find(Key<std::string_view>{text, settings, own.id});
    if (found == kept_.end()) {
        styled_.read(text, settings.rich, settings.bold);
        const std::span<const std::uint32_t> all = styled_.characters;
        TextLayout layout{.colors = styled_.colors};
        layout.glyphs.reserve(all.size());
        for (std::size_t first = 0; first <= all.size();) {
            const std::span rest = all.subspan(first);
            const std::span characters(rest.begin(), std::ranges::find_if(rest, is_newline));
            const std::size_t length = characters.size();
            paragraph_.set(characters, std::span(styled_.styles).subspan(first, length), own, built_in);
            add_paragraph(characters, settings.wrap_width, layout);
            const bool crlf = length + 1 < rest.size() && rest[length] == '\r' && rest[length + 1] == '\n';
            first += length + (crlf ? 2 : 1);
        }
        const std::size_t bytes = sizeof(*found) + text.size() * (1 + sizeof(PlacedGlyph));
        bytes_kept_ += bytes;
        found =
            kept_.emplace(Key<std::string>{std::string(text), settings, own.id}, Kept{std::move(layout), bytes}).first;
    }
    Kept& kept = found->second;
    if (std::exchange(kept.frame, frame_) != frame_) bytes_used_ += kept.bytes;
    return kept.layout;
}

void Typesetter::add_paragraph(std::span<const std::uint32_t> characters, float wrap_width, TextLayout& layout) {
    const std::span<const float> widths = wrap_width > 0 ? paragraph_.measure() : std::span<const float>();
    std::size_t first = 0;
    do {
        const std::size_t next = wrap_width > 0 ? fill_line(characters, widths, first, wrap_width) : characters.size();
        std::size_t end = next;
        while (end > first && is_breaking_space(characters[end - 1])) --end;
        paragraph_.add_line(first, end, layout);
        first = next;
    } while (first < characters.size());
}

std::size_t Typesetter::fill_line(std::span<const std::uint32_t> characters, std::span<const float> widths,
                                  std::size_t first, float wrap_width) const {
    std::size_t last_break = first;
    bool has_word = false;
    float x = 0;
    for (std::size_t i = first; i < characters.size(); ++i) {
        if (widths[i] == Paragraph::inside_cluster) continue;
        if (has_word && may_break(characters[i - 1], characters[i])) last_break = i;
        x = characters[i] == '\t' ? paragraph_.tab_stop(x) : x + widths[i];
        if (is_breaking_space(characters[i])) continue;
        if (i > first && x > wrap_width) return last_break > first ? last_break : i;
        has_word = true;
    }
    return characters.size();
}

} // namespace orrery::render
