#pragma once

#include <orrery/ui.hpp>
#include <orrery/view/complaints.hpp>
#include <orrery/view/fonts.hpp>
#include <orrery/view/palette.hpp>

namespace orrery {

/// Adds UI components to the picture, each over those before it.
struct UiPainter {
    Picture2D& picture;
    Palette& palette;
    Fonts& fonts;
    const Assets& assets;
    Complaints& complaints;
    Poses poses;

    void draw(const UiBox& box, const UiPanel& panel) const;
    void draw(const UiBox& box, const UiButton& button) const;
    void draw(const UiBox& box, const UiImage& image, UiAnchor anchor, const Material2D* material) const;
    void draw(const UiBox& box, const UiProgressBar& bar) const;
    void draw(const UiBox& box, const UiText& text, UiAnchor anchor) const;
    /// The label and the ring of the focus, which lie over the entity's other components.
    void draw_front(const UiBox& box, const UiButton& button) const;

private:
    Vec2 to_picture(Vec2 pixel) const { return (pixel - picture.screen / 2.F) * Vec2(1, -1); }
    void fill(const Rect& rect, Color color, const Palette::Swatch& swatch = {}) const;
    /// Just inside the rectangle.
    void frame(const Rect& rect, float width, Color color) const;
    /// Warns unless the values are finite.
    bool is_sound(const UiBox& box, std::string_view component, const auto&... values) const;
};

} // namespace orrery
