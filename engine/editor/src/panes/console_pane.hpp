#pragma once

#include "context.hpp"

#include <array>

namespace orrery::editor {

/// The document's problems, which go as they are mended, and under them the log. A line leads to its entity.
class ConsolePane {
public:
    void draw(Context& context);

private:
    void draw_toolbar(Context& context);
    void filter(Context& context);
    void draw_line(Context& context, const Message& message);

    /// By log::Level.
    std::array<bool, 3> shows_{true, true, true};
    std::array<std::size_t, 3> counts_{};
    std::string search_;
    std::vector<const Message*> lines_;
    std::array<std::uint64_t, 2> filtered_at_{};
    bool stale_ = true;
};

} // namespace orrery::editor
