#include <orrery/app/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/ecs/events.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ecs/sub_world.hpp>
#include <orrery/ui.hpp>

#include <glm/geometric.hpp>

namespace orrery {
namespace {

constexpr std::array click_keys{Key::Enter, Key::NumpadEnter, Key::Space, Key::PadA};

/// The buttons, as keys meet them.
struct Menu {
    const UiLayout& layout;
    SubWorld<const UiElement, UiButton> parts;

    /// Whether the focus can come to it. What lies over its middle keeps keys off it as it does the pointer.
    bool is_open(const UiBox& box) const {
        const auto* const button = parts.try_get<const UiButton>(box.entity);
        const auto* const element = parts.try_get<const UiElement>(box.entity);
        if (!button || !element || button->disabled || !element->focusable) return false;
        const UiBox* const top = layout.at(box.middle());
        return !top || top <= &box || top->button == box.entity;
    }
    const UiBox* find_open(Entity entity) const {
        const UiBox* const box = entity ? layout.find(entity) : nullptr;
        return box && is_open(*box) ? box : nullptr;
    }
    /// The open one for which `cost` gives the least. One for which it gives nothing is left out.
    const UiBox* best(auto cost) const {
        std::vector<const UiBox*> all;
        for (const UiBox& box : layout.boxes)
            if (box.button == box.entity && cost(box)) all.push_back(&box);
        std::ranges::stable_sort(all, {}, [&](const UiBox* box) { return cost(*box); });
        const auto found = std::ranges::find_if(all, [&](const UiBox* box) { return is_open(*box); });
        return found == all.end() ? nullptr : *found;
    }

    /// The next in the order of reading, or with a `way` of -1 the one before. It wraps around.
    const UiBox* next(const UiBox* from, float way) const {
        const auto place = [&](const UiBox& box) {
            const auto rank = static_cast<float>(&box - layout.boxes.data());
            return std::tuple(way * box.middle().y, way * box.middle().x, way * rank);
        };
        return best(
            [&](const UiBox& box) { return std::optional(std::pair(from && place(box) <= place(*from), place(box))); });
    }
    /// The nearest beyond its edge on that side, with those in line with it first.
    const UiBox* beside(const UiBox& from, Vec2 way) const {
        const Vec2 across(std::abs(way.y), std::abs(way.x));
        return best([&](const UiBox& box) -> std::optional<std::pair<bool, float>> {
            const Vec2 step = box.middle() - from.middle();
            if (2 * glm::dot(step, way) <= std::abs(glm::dot(from.size(), way))) return {};
            const bool aside = 2 * std::abs(glm::dot(step, across)) >= glm::dot(from.size() + box.size(), across);
            return std::pair(aside, glm::length(step));
        });
    }
};

/// With y down. Zero if no arrow was pressed.
Vec2 arrow_pressed(const Input& input) {
    if (input.pressed(Key::Up) || input.pressed(Key::PadUp)) return {0, -1};
    if (input.pressed(Key::Down) || input.pressed(Key::PadDown)) return {0, 1};
    if (input.pressed(Key::Left) || input.pressed(Key::PadLeft)) return {-1, 0};
    if (input.pressed(Key::Right) || input.pressed(Key::PadRight)) return {1, 0};
    return {0, 0};
}

void move_focus(Res<const Input> input, Res<const UiLayout> layout, Query<Entity, const UiButton> buttons,
                SubWorld<const UiElement, UiButton> parts, Res<UiState> state, Publish<UiClick> click) {
    const Menu menu{*layout, parts};
    // Of those with auto_focus, the topmost: among all, and among those that have just appeared.
    const UiBox *home = nullptr, *appeared = nullptr;
    for (const auto [entity, button] : buttons) {
        const UiBox* const box = button.auto_focus ? menu.find_open(entity) : nullptr;
        if (box && (!home || box > home)) home = box;
        if (box && !button.was_open && (!appeared || box > appeared)) appeared = box;
        if (button.was_open != (box != nullptr)) parts.get<UiButton>(entity).was_open = box != nullptr;
    }
    const UiBox* focus = appeared ? appeared : menu.find_open(state->focused);

    if (input->pressed(Key::Tab))
        focus = menu.next(focus, input->down(Key::LeftShift) || input->down(Key::RightShift) ? -1 : 1);
    // Arrows start only a menu that asks for it, or they would wander into the HUD during play.
    if (const Vec2 way = arrow_pressed(*input); way != Vec2(0))
        if (const UiBox* const to = focus ? menu.beside(*focus, way) : home) focus = to;
    if (input->pressed(Key::Escape) && !appeared) focus = nullptr;
    state->focused = focus ? focus->entity : Entity();

    if (focus && std::ranges::any_of(click_keys, [&](Key key) { return input->pressed(key); })) {
        state->held_by_key = focus->entity;
        click({focus->entity});
    }
    const bool any_down = std::ranges::any_of(click_keys, [&](Key key) { return input->down(key); });
    if (!any_down || state->held_by_key != state->focused) state->held_by_key = {};
}

} // namespace

void ui_focus_system(App& app) {
    app.import(input).import(ui_layout_system);
    app.system<move_focus>("UiFocus").phase(PostLoad);
}

} // namespace orrery
