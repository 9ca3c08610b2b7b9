// Which pane is where, and how large.
#pragma once

#include <orrery/components/math.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace orrery::editor {

enum class Pane : std::uint8_t { Scene, Assets, Viewport, Project, Inspector, Console, Pipeline, Stepper, Query };
inline constexpr std::array<std::string_view, 9> pane_names{"Scene",   "Assets",   "Viewport", "Project", "Inspector",
                                                            "Console", "Pipeline", "Stepper",  "Query"};

enum class Dock : std::uint8_t { Left, LowerLeft, Centre, Bottom, Right };
inline constexpr std::array<std::string_view, 5> dock_names{"Left", "Lower left", "Centre", "Bottom", "Right"};

struct Area {
    Vec2 min{0, 0}, max{0, 0};

    Vec2 size() const { return max - min; }
};

/// Each pane is a tab of one dock. A dock without any takes no room, but the centre always has the viewport.
class Layout {
public:
    Layout();

    const std::vector<Pane>& tabs(Dock dock) const { return tabs_[static_cast<std::size_t>(dock)]; }
    /// The one in front; none in an empty dock.
    std::optional<Pane> front(Dock dock) const;
    Dock dock_of(Pane pane) const;
    bool is_seen(Pane pane) const;

    /// Brings it to the front, and unfolds its dock.
    void show(Pane pane);
    /// Puts it last in that dock, and shows it. The viewport stays where it is.
    void move(Pane pane, Dock dock);

    /// By Dock. In a window too small for the sizes that were chosen, the docks around the centre give way.
    std::array<Area, 5> arrange(Area whole, float scale) const;

    /// Before the display's scaling.
    float left_width = 270, right_width = 350, bottom_height = 300, lower_left_height = 290;
    /// Whether the bottom dock shows only its tabs.
    bool folded = false;

    static constexpr float gap = 4, tab_height = 29, least_size = 120;

    bool operator==(const Layout&) const = default;

private:
    std::array<std::vector<Pane>, 5> tabs_;
    std::array<Pane, 5> fronts_;
};

} // namespace orrery::editor
