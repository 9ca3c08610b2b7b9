#include "shell/layout.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::editor {

Layout::Layout()
    : tabs_{{{Pane::Scene},
             {Pane::Assets},
             {Pane::Viewport, Pane::Project},
             {Pane::Console, Pane::Pipeline, Pane::Stepper, Pane::Query},
             {Pane::Inspector}}},
      fronts_{Pane::Scene, Pane::Assets, Pane::Viewport, Pane::Console, Pane::Inspector} {}

std::optional<Pane> Layout::front(Dock dock) const {
    return tabs(dock).empty() ? std::nullopt : std::optional(fronts_[static_cast<std::size_t>(dock)]);
}

Dock Layout::dock_of(Pane pane) const {
    const auto holds = [pane](const std::vector<Pane>& tabs) { return std::ranges::contains(tabs, pane); };
    return static_cast<Dock>(std::ranges::find_if(tabs_, holds) - tabs_.begin());
}

bool Layout::is_seen(Pane pane) const {
    return front(dock_of(pane)) == pane && !(folded && dock_of(pane) == Dock::Bottom);
}

void Layout::show(Pane pane) {
    fronts_[static_cast<std::size_t>(dock_of(pane))] = pane;
    if (dock_of(pane) == Dock::Bottom) folded = false;
}

void Layout::move(Pane pane, Dock dock) {
    if (pane == Pane::Viewport && dock != Dock::Centre) return;
    const auto from = static_cast<std::size_t>(dock_of(pane));
    std::erase(tabs_[from], pane);
    if (fronts_[from] == pane && !tabs_[from].empty()) fronts_[from] = tabs_[from].front();
    tabs_[static_cast<std::size_t>(dock)].push_back(pane);
    show(pane);
}

std::array<Area, 5> Layout::arrange(Area whole, float scale) const {
    const float between = std::round(gap * scale), least = least_size * scale;
    const Vec2 size = whole.size();
    const auto has = [&](Dock dock) { return !tabs(dock).empty(); };
    // Each includes its gap.
    const auto within = [&](float wanted, float room) {
        return std::round(std::min(wanted * scale + between, std::max(room - least - between, room / 2)));
    };

    float left = has(Dock::Left) || has(Dock::LowerLeft) ? left_width * scale + between : 0;
    float right = has(Dock::Right) ? right_width * scale + between : 0;
    const float room = std::max(size.x - 2 * least, size.x * 0.6F),
                squeeze = std::min(1.F, room / (left + right + 1e-3F));
    left = std::round(left * squeeze);
    right = std::round(right * squeeze);
    const float bottom = has(Dock::Bottom) ? within(folded ? tab_height : bottom_height, size.y) : 0;
    const float lower = !has(Dock::LowerLeft) ? 0
                        : has(Dock::Left)     ? within(lower_left_height, size.y)
                                              : size.y + between;

    const Vec2 min = whole.min, max = whole.max;
    std::array<Area, 5> areas{{{min, {min.x + left - between, max.y - lower}},
                               {{min.x, max.y - lower + between}, {min.x + left - between, max.y}},
                               {{min.x + left, min.y}, {max.x - right, max.y - bottom}},
                               {{min.x + left, max.y - bottom + between}, {max.x - right, max.y}},
                               {{max.x - right + between, min.y}, max}}};
    for (std::size_t dock = 0; dock < areas.size(); ++dock)
        if (tabs_[dock].empty() || areas[dock].size().x <= 0 || areas[dock].size().y <= 0) areas[dock] = {};
    return areas;
}

} // namespace orrery::editor
