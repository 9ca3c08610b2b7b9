#include "text/paragraph.hpp"

#include "text/utf8.hpp"

#include <fribidi.h>

#include <algorithm>
#include <cmath>

namespace orrery::render {
namespace {

constexpr float spaces_in_a_tab = 4;
/// No character below it is written from right to left, or changes the direction.
constexpr std::uint32_t first_right_to_left = 0x590;

hb_unicode_funcs_t* unicode() {
    return hb_unicode_funcs_get_default();
}

/// Joiners and variation selectors, for which a font needs no glyph.
bool is_modifier(char32_t c) {
    return c == 0x200C || c == 0x200D || (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0020 && c <= 0xE01EF);
}

/// Whether it belongs to the character before it.
bool extends(char32_t c) {
    if (c < 0x300) return false;
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode(), c);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || is_modifier(c) || (c >= 0x1F3FB && c <= 0x1F3FF);
}

/// Whether the font can draw a character with its marks, apart or as one.
bool covers(const Face& face, std::span<const std::uint32_t> cluster) {
    hb_codepoint_t base = cluster[0];
    for (const std::uint32_t mark : cluster.subspan(1)) {
        hb_codepoint_t both = 0;
        if (hb_unicode_compose(unicode(), base, mark, &both) && face.glyph(both))
            base = both;
        else if (!is_modifier(mark) && !face.glyph(mark))
            return false;
    }
    return face.glyph(base) != 0;
}

/// What neither font has is borrowed too, as the built-in font has a mark for that.
bool must_borrow(const Face& own, const Face& built_in, std::span<const std::uint32_t> cluster) {
    if (&own == &built_in) return true;
    return !covers(own, cluster) && (!own.glyph(cluster[0]) || covers(built_in, cluster));
}

/// Digits, spaces and punctuation have none of their own.
hb_script_t script_of(char32_t c, hb_script_t otherwise) {
    const hb_script_t script = hb_unicode_script(unicode(), c);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? otherwise
                                                                                                      : script;
}

} // namespace

Paragraph::Paragraph() : buffer_(hb_buffer_create()) {}

void Paragraph::set(std::span<const std::uint32_t> characters, std::span<const Style> styles, const Face& own,
                    const Face& built_in) {
    characters_ = characters;
    own_ = &own;
    built_in_ = &built_in;
    find_levels();

    hb_script_t script = HB_SCRIPT_COMMON;
    for (std::size_t i = 0; i < characters.size() && script == HB_SCRIPT_COMMON; ++i)
        script = script_of(characters[i], script);
    traits_.clear();
    for (std::size_t first = 0; first < characters.size(); first = traits_.size()) {
        const bool tab = characters[first] == '\t';
        std::size_t end = first + 1;
        while (!tab && end < characters.size() && extends(characters[end])) ++end;
        script = script_of(characters[first], script);
        const bool borrowed = must_borrow(own, built_in, characters.subspan(first, end - first));
        traits_.resize(end, {styles[first], script, levels_[first], borrowed, tab});
    }
}

void Paragraph::find_levels() {
    levels_.assign(characters_.size(), 0);
    if (std::ranges::all_of(characters_, [](std::uint32_t c) { return c < first_right_to_left; })) return;
    const auto length = static_cast<FriBidiStrIndex>(characters_.size());
    bidi_types_.resize(characters_.size());
    brackets_.resize(characters_.size());
    fribidi_get_bidi_types(characters_.data(), length, bidi_types_.data());
    fribidi_get_bracket_types(characters_.data(), length, bidi_types_.data(), brackets_.data());
    FriBidiParType direction = FRIBIDI_PAR_ON; // that of the first letter
    if (!fribidi_get_par_embedding_levels_ex(bidi_types_.data(), brackets_.data(), length, &direction, levels_.data()))
        std::ranges::fill(levels_, 0);
}

void Paragraph::find_runs(std::size_t first, std::size_t end) {
    runs_.clear();
    for (std::size_t i = first; i < end; ++i) {
        if (runs_.empty() || traits_[i] != runs_.back().traits || traits_[i].tab) runs_.push_back({i, i, traits_[i]});
        ++runs_.back().end;
    }
}

// Rule L2 of Unicode's bidirectional algorithm.
void Paragraph::put_runs_in_visual_order() {
    int highest = 0;
    for (const Run& run : runs_) highest = std::max<int>(highest, run.traits.level);
    for (int level = highest; level > 0; --level) {
        const auto within = [&](const Run& run) { return run.traits.level >= level; };
        for (auto from = runs_.begin(); (from = std::find_if(from, runs_.end(), within)) != runs_.end();) {
            const auto to = std::find_if_not(from, runs_.end(), within);
            std::reverse(from, to);
            from = to;
        }
    }
}

void Paragraph::shape(const Run& run, auto take) {
    const Face& face = run.traits.borrowed ? *built_in_ : *own_;
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    // It sees the characters around the run, so that letters join across a change of colour.
    hb_buffer_add_codepoints(buffer, characters_.data(), static_cast<int>(characters_.size()),
                             static_cast<unsigned>(run.first), static_cast<int>(run.end - run.first));
    hb_buffer_set_direction(buffer, run.traits.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.traits.script);
    hb_buffer_set_not_found_glyph(buffer, face.glyph(replacement_character));
    hb_shape(face.shapes.get(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, &count);
    for (unsigned i = 0; i < count; ++i) {
        float advance = static_cast<float>(places[i].x_advance) * face.unit;
        if (run.traits.style.bold && advance > 0) advance += bold_strength;
        take(glyphs[i].codepoint, glyphs[i].cluster, Vec2(places[i].x_offset, places[i].y_offset) * face.unit, advance);
    }
}

std::span<const float> Paragraph::measure() {
    widths_.assign(characters_.size(), inside_cluster);
    find_runs(0, characters_.size());
    for (const Run& run : runs_) {
        widths_[run.first] = 0;
        if (run.traits.tab) continue;
        shape(run, [&](std::uint32_t, std::uint32_t cluster, Vec2, float advance) {
            widths_[cluster] = std::max(std::max(widths_[cluster], 0.F) + advance, 0.F);
        });
    }
    return widths_;
}

float Paragraph::tab_stop(float x) const {
    const float step = spaces_in_a_tab * std::clamp(own_->advance(' '), 0.1F, 1.F);
    return (std::floor(x / step + 1e-3F) + 1) * step;
}

void Paragraph::add_line(std::size_t first, std::size_t end, TextLayout& layout) {
    find_runs(first, end);
    put_runs_in_visual_order();
    const std::size_t first_glyph = layout.glyphs.size();
    float pen = 0, cluster_x = 0;
    std::uint32_t last_cluster = UINT32_MAX;
    for (const Run& run : runs_) {
        if (run.traits.tab) {
            pen = tab_stop(pen);
            continue;
        }
        shape(run, [&](std::uint32_t index, std::uint32_t cluster, Vec2 offset, float advance) {
            if (std::exchange(last_cluster, cluster) != cluster) cluster_x = pen;
            layout.glyphs.push_back({index, Vec2(pen, 0) + offset, cluster_x, run.traits.style, run.traits.borrowed});
            layout.rise = std::max(layout.rise, std::abs(offset.y));
            pen += advance;
        });
    }
    layout.lines.push_back(
        {static_cast<std::uint32_t>(first_glyph), static_cast<std::uint32_t>(layout.glyphs.size() - first_glyph), pen});
}

} // namespace orrery::render
