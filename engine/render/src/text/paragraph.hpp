#pragma once

#include "text/faces.hpp"
#include "text/layout.hpp"

#include <span>

namespace orrery::render {

/// Shapes the characters between two newlines. It is reused, so that its buffers are.
class Paragraph {
public:
    Paragraph();

    /// Gives each character its direction, script and font. The arguments outlive the calls that follow.
    void set(std::span<const std::uint32_t> characters, std::span<const Style> styles, const Face& own,
             const Face& built_in);
    /// For each character, the width of the cluster that starts there, or `inside_cluster`. A tab has none yet.
    std::span<const float> measure();
    static constexpr float inside_cluster = -1;
    /// Where a tab that starts at `x` ends.
    float tab_stop(float x) const;
    /// Adds those characters to the layout as one line.
    void add_line(std::size_t first, std::size_t end, TextLayout& layout);

private:
    /// Neighbours that agree in all this are shaped together.
    struct Traits {
        Style style;
        hb_script_t script = HB_SCRIPT_COMMON;
        std::int8_t level = 0; ///< odd from right to left
        bool borrowed = false;
        bool tab = false;

        bool operator==(const Traits&) const = default;
    };
    struct Run {
        std::size_t first, end;
        Traits traits;
    };

    void find_levels();
    void find_runs(std::size_t first, std::size_t end);
    void put_runs_in_visual_order();
    /// Calls `take(index, cluster, offset, advance)` for each glyph, from left to right.
    void shape(const Run& run, auto take);

    std::span<const std::uint32_t> characters_;
    const Face* own_ = nullptr;
    const Face* built_in_ = nullptr;
    Owned<hb_buffer_t, hb_buffer_destroy> buffer_;
    std::vector<Traits> traits_;
    std::vector<std::uint32_t> bidi_types_, brackets_;
    std::vector<std::int8_t> levels_;
    std::vector<Run> runs_;
    std::vector<float> widths_;
};

} // namespace orrery::render
