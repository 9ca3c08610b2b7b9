#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ui.hpp>
#include <orrery/view_2d.hpp>

#include <glm/common.hpp>

#include <limits>

namespace orrery {
namespace {

using Parts = SubWorld<const UiElement, const UiPanel, const UiImage, const UiButton, const UiProgressBar>;

/// A resource, so that a steady frame does not allocate. The last is placed next.
struct Pending {
    struct Entry {
        Entity entity;
        const UiElement* element;
        UiBox parent;
        /// Among its siblings.
        std::size_t place;
    };

    std::vector<Entry> entries;

    /// Puts the siblings from `first` on in order.
    void sort_from(std::size_t first) {
        std::ranges::sort(std::span(entries).subspan(first), std::greater(),
                          [](const Entry& entry) { return std::pair(entry.element->z_order, entry.place); });
    }
};

Rect rect_of(const UiElement& element, const UiBox& parent) {
    const Vec2 size = glm::max(glm::round(element.size + element.relative_size * parent.size()), 0.F);
    const Vec2 corner =
        parent.rect.min + (parent.size() - size) * share_of(element.anchor) + element.offset * Vec2(1, -1);
    const Vec2 snapped = glm::floor(corner + 0.5F);
    return {snapped, snapped + size};
}

UiBox box_of(Entity entity, const UiElement& element, const UiBox& parent, Parts parts) {
    const bool is_button = parts.has<UiButton>(entity);
    const bool is_solid =
        is_button || parts.has<UiPanel>(entity) || parts.has<UiImage>(entity) || parts.has<UiProgressBar>(entity);
    return {.entity = entity,
            .rect = rect_of(element, parent),
            .z = std::max(element.z_order, parent.z),
            .button = is_button ? entity : parent.button,
            .stops_pointer = is_solid && element.blocks_pointer};
}

void lay_out(Query<Entity, const UiElement> elements, Parts parts, Res<const Screen> screen, Res<UiLayout> layout,
             Res<Pending> pending, Res<Complaints> complaints, Poses poses) {
    std::vector<Pending::Entry>& entries = pending->entries;
    const UiBox whole{.rect = {{0, 0}, screen->size}, .z = std::numeric_limits<int>::min()};
    for (const auto [entity, element] : elements) {
        const Entity parent = parts.parent(entity);
        if (!parent || !parts.has<UiElement>(parent)) entries.push_back({entity, &element, whole, entity.index()});
    }
    pending->sort_from(0);

    layout->boxes.clear();
    while (!entries.empty()) {
        const Pending::Entry next = entries.back();
        entries.pop_back();
        if (!next.element->visible) continue;
        const UiBox box = box_of(next.entity, *next.element, next.parent, parts);
        if (!finite(box.rect.min, box.rect.max)) {
            complaints->warn(box.entity, "ui_element", "has an offset or a size that is not finite", poses);
            continue;
        }
        layout->boxes.push_back(box);
        const std::size_t first = entries.size();
        for (const Entity child : parts.children(box.entity))
            if (const auto* element = parts.try_get<const UiElement>(child))
                entries.push_back({child, element, box, entries.size()});
        pending->sort_from(first);
    }
    // Only a child that is raised above its parent's siblings leaves them out of order.
    if (!std::ranges::is_sorted(layout->boxes, {}, &UiBox::z)) std::ranges::stable_sort(layout->boxes, {}, &UiBox::z);
}

} // namespace

void ui_layout_system(App& app) {
    World& world = app.import(ui_components).import(view_2d_core).world();
    SavedState::of(app).add("ui_layout", world.emplace_resource<UiLayout>());
    world.name_resource<UiLayout>("ui_layout");
    world.emplace_resource<Pending>();
    world.name_resource<Pending>("ui_pending");
    app.system<lay_out>("UiLayout").phase(PostLoad);
    show_on_load(app, app.system<lay_out>("UiRelayout").phase(world.find_phase("OnDraw")));
}

} // namespace orrery
