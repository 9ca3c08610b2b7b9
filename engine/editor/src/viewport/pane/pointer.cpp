#include "viewport/pane/pointer.hpp"

#include "context.hpp"
#include "viewport/pane/overlay.hpp"
#include "viewport/picking.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

/// A copy of a prefab is picked whole.
std::vector<Handle> whole_handles(Context& context, const std::vector<Entity>& entities) {
    std::vector<Handle> handles;
    std::set<Handle> seen;
    for (const Entity entity : entities) {
        Handle handle = context.handle_of(entity);
        handle.part = 0;
        if (handle && seen.insert(handle).second) handles.push_back(handle);
    }
    return handles;
}

std::vector<Handle> handles_at(Context& context, const Lens& lens, Vec2 pixel) {
    return whole_handles(context, entities_at(context.app().world(), lens, pixel, px(11)));
}

bool any_selected(Context& context, const std::vector<Handle>& handles) {
    return std::ranges::any_of(handles, [&](Handle each) { return context.selection().contains(each); });
}

bool adds_to_selection() {
    return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
}

} // namespace

Steps steps_now(const ViewportSettings& settings, bool flat) {
    if (settings.snap == ImGui::GetIO().KeyCtrl) return {};
    return {flat ? settings.pixel_step : settings.metre_step, settings.degree_step, settings.scale_step};
}

void point_at(Context& context, const Lens& lens, Vec2 pixel) {
    const std::vector<Handle> under = handles_at(context, lens, pixel);
    if (!under.empty() && !any_selected(context, under)) context.selection().set(under.front());
}

void Pointer::update(Context& context, const ViewportSettings& settings, const Lens& lens, Vec2 mouse, bool taken) {
    gizmo_ = gizmo_for(context, settings.tool, settings.local, lens.flat);
    if (gizmo_) gizmo_->arm = px(84);
    shapes_ = gizmo_ ? shapes_of(*gizmo_, lens) : std::vector<GripShape>();
    if (!pressed_at_) {
        const bool over = ImGui::IsItemHovered() && !taken;
        grip_ = over ? grip_at(shapes_, mouse, px(9)) : Grip::None;
        if (over && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) pressed_at_ = mouse;
        return;
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        if (dragged_) dragged_->cancel();
        return let_go();
    }

    if (!drag_ && !boxing_ && glm::distance(mouse, *pressed_at_) > px(3)) start_drag(context, lens);
    // The mouse has no place while it is outside a window that has lost the focus.
    if (drag_ && ImGui::IsMousePosValid()) dragged_->apply(drag_->follow(lens, mouse, steps_now(settings, lens.flat)));
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    if (boxing_)
        select_box(context, lens, mouse);
    else if (!drag_ && (grip_ == Grip::None || grip_ == Grip::Middle))
        click(context, lens, *pressed_at_);
    let_go();
}

void Pointer::let_go() {
    pressed_at_.reset();
    boxing_ = false;
    drag_.reset();
    dragged_.reset();
}

// Only what is selected already can be dragged by its body, so that a backdrop is not moved by mistake.
void Pointer::start_drag(Context& context, const Lens& lens) {
    std::optional<Gizmo> held = gizmo_;
    Grip grip = grip_;
    if (grip == Grip::None) {
        const bool on_selected = any_selected(context, handles_at(context, lens, *pressed_at_));
        held =
            on_selected && !ImGui::GetIO().KeyShift ? gizmo_for(context, Tool::Select, false, lens.flat) : std::nullopt;
        // In space it slides over the ground, unless that is seen edge on.
        grip = !lens.flat && std::abs(lens.forward.y) > 0.1F ? Grip::ZX : Grip::Middle;
    }
    boxing_ = !held;
    if (!held) return;
    drag_.emplace(*held, grip, lens, *pressed_at_);
    dragged_.emplace(context, *held, lens.flat);
}

void Pointer::click(Context& context, const Lens& lens, Vec2 mouse) {
    Selection& selection = context.selection();
    const std::vector<Handle> under = handles_at(context, lens, mouse);
    const bool again = last_click_ && glm::distance(*last_click_, mouse) <= px(2);
    last_click_ = mouse;
    if (adds_to_selection()) return under.empty() ? void() : selection.toggle(under.front());
    if (under.empty()) return selection.clear();
    // Another click on the same spot goes on to what is behind.
    const auto current = again ? std::ranges::find(under, selection.primary()) : under.end();
    selection.set(under.end() - current > 1 ? current[1] : under.front());
}

void Pointer::select_box(Context& context, const Lens& lens, Vec2 mouse) const {
    if (!adds_to_selection()) context.selection().clear();
    for (const Handle handle :
         whole_handles(context, entities_within(context.app().world(), lens, *pressed_at_, mouse)))
        context.selection().add(handle);
}

void Pointer::draw(const Overlay& overlay, Vec2 mouse) const {
    if (drag_) {
        Gizmo now = drag_->gizmo();
        if (gizmo_ && now.tool == Tool::Move) now.origin = gizmo_->origin;
        overlay.drag(*drag_, now, mouse);
    } else if (gizmo_) {
        overlay.gizmo(*gizmo_, shapes_, grip_);
    }
    if (boxing_) overlay.box(*pressed_at_, mouse);
}

} // namespace orrery::editor
