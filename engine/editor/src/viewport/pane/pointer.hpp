#pragma once

#include "viewport/selection_drag.hpp"
#include "viewport/settings.hpp"

namespace orrery::editor {

class Overlay;

/// The steps of the settings while snapping is on, which holding Ctrl reverses.
Steps steps_now(const ViewportSettings& settings, bool flat);

/// Selects the topmost entity at the pixel, unless one of those there is selected.
void point_at(Context& context, const Lens& lens, Vec2 pixel);

/// What the left button does in the viewport: a click selects, and a drag moves what is selected or draws a box.
class Pointer {
public:
    /// The last item is the picture, and `mouse` is in its pixels. While `taken`, the button is another's.
    void update(Context& context, const ViewportSettings& settings, const Lens& lens, Vec2 mouse, bool taken);
    void draw(const Overlay& overlay, Vec2 mouse) const;
    /// Ends a drag where it is.
    void let_go();
    bool busy() const { return pressed_at_.has_value(); }

private:
    void start_drag(Context& context, const Lens& lens);
    void click(Context& context, const Lens& lens, Vec2 mouse);
    void select_box(Context& context, const Lens& lens, Vec2 mouse) const;

    std::optional<Gizmo> gizmo_;
    std::vector<GripShape> shapes_;
    Grip grip_ = Grip::None;

    std::optional<Vec2> pressed_at_, last_click_;
    bool boxing_ = false;
    std::optional<GizmoDrag> drag_;
    std::optional<SelectionDrag> dragged_;
};

} // namespace orrery::editor
