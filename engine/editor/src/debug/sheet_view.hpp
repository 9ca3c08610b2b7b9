#pragma once

#include "play/value_sheet.hpp"

#include <map>

namespace orrery::editor {

class Context;

/// Shows one of a step's sheets at a time, with what changed marked.
class SheetView {
public:
    /// `revision` must change whenever the sheets do.
    void draw(Context& context, std::span<const ValueSheet> sheets, std::uint64_t revision);

private:
    void draw_choice(std::span<const ValueSheet> sheets);
    void draw_caption(const ValueSheet& sheet);
    void draw_rows(Context& context, const ValueSheet& sheet);
    void choose(std::size_t sheet);

    std::uint64_t revision_ = 0;
    std::size_t chosen_ = 0;
    std::string followed_; // the title of the last that the user chose
    bool only_changed_ = false;
    /// Of the rows that have been in sight, as a large value is slow to put into words.
    std::map<std::size_t, std::vector<ValueSheet::Cell>> cells_;
};

} // namespace orrery::editor
