#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/view/picture_2d.hpp>

#include <algorithm>
#include <ranges>
#include <vector>

namespace orrery {

/// Where a visible UiElement is.
struct UiBox {
    Entity entity{};
    /// In whole pixels from the screen's top left with y down, as the mouse is.
    Rect rect{};
    /// Its z_order, or that of an ancestor if that is higher.
    int z = 0;
    /// The button that it is, or is inside of.
    Entity button{};
    bool stops_pointer = false;

    Vec2 size() const { return rect.max - rect.min; }
    Vec2 middle() const { return rect.min + size() / 2.F; }
    bool contains(Vec2 pixel) const {
        return pixel.x >= rect.min.x && pixel.x < rect.max.x && pixel.y >= rect.min.y && pixel.y < rect.max.y;
    }
};

/// A resource that follows from the elements and the Screen alone, so any system may depend on it.
struct UiLayout {
    /// From back to front.
    std::vector<UiBox> boxes;

    /// Null if the entity is no visible element. Linear in the boxes.
    const UiBox* find(Entity entity) const {
        const auto found = std::ranges::find(boxes, entity, &UiBox::entity);
        return found == boxes.end() ? nullptr : &*found;
    }
    /// The topmost that stops the pointer there, or null. Linear in the boxes.
    const UiBox* at(Vec2 pixel) const {
        for (const UiBox& box : std::views::reverse(boxes))
            if (box.stops_pointer && box.contains(pixel)) return &box;
        return nullptr;
    }
};

} // namespace orrery
