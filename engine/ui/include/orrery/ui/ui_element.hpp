#pragma once

#include <orrery/components/math.hpp>
#include <orrery/reflect/fwd.hpp>

#include <cstdint>

namespace orrery {

/// One of nine points of a rectangle.
enum class UiAnchor : std::uint8_t {
    TopLeft,
    TopCenter,
    TopRight,
    CenterLeft,
    Center,
    CenterRight,
    BottomLeft,
    BottomCenter,
    BottomRight
};

/// How far across and down a rectangle the anchor is, from 0 to 1.
inline Vec2 share_of(UiAnchor anchor) {
    const int column = static_cast<int>(anchor) % 3, row = static_cast<int>(anchor) / 3;
    return Vec2(column, row) / 2.F;
}

/// A rectangle for the entity's other UI components: within its parent's if that has one, or else on the screen.
struct UiElement {
    /// This point of it is at the same point of its parent, but for the offset.
    UiAnchor anchor = UiAnchor::TopLeft;
    /// In pixels, with +Y up.
    Vec2 offset{0, 0};
    Vec2 size{0, 0};
    Vec2 relative_size{0, 0};
    int z_order = 0;
    bool visible = true;
    bool blocks_pointer = true;
    bool focusable = true;

    static void describe(reflect::Describe<UiElement>& type);
};

} // namespace orrery
