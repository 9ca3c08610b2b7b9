#include "viewport/pane/viewport_pane.hpp"

#include "editing/actions.hpp"
#include "panes/create_menu.hpp"
#include "play/play_session.hpp"
#include "viewport/extent.hpp"
#include "viewport/pane/navigation.hpp"
#include "viewport/pane/overlay.hpp"
#include "viewport/picking.hpp"
#include "widgets/payloads.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/view/frame_packet.hpp>
#include <orrery/view/screen.hpp>

#include <imgui_internal.h>

#include <algorithm>

namespace orrery::editor {
namespace {

/// Past so many, the outlines would cost much and tell nothing more.
constexpr std::size_t most_outlines = 1000;

void show_unreadable(Context& context) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize(),
                                              color::pane);
    empty_state(icon::error, "This file cannot be read as a scene", context.document().unreadable().front().text());
    ImGui::Spacing();
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - px(130)) / 2);
    if (text_button("viewport/reload", "Read it again", true, px(130))) context.revert();
}

} // namespace

void ViewportPane::update(Context& context) {
    if (!std::exchange(drawn_, false)) {
        pointer_.let_go();
        playing_ = pointed_at_ = false;
    }
    const bool another_world = std::exchange(generation_, context.app_generation()) != context.app_generation();
    if (another_world) pointer_.let_go();

    if (file_ != context.document().file() && (another_world || !file_)) needs_first_look_ = true;
    file_ = context.document().file();

    const bool running = context.play().running();
    if (running != std::exchange(was_running_, running)) playing_ = running;
    if (running) pointer_.let_go();
}

void ViewportPane::look_afresh() {
    if (file_) cameras_.erase(*file_);
    needs_first_look_ = true;
}

void ViewportPane::first_look(Context& context) {
    const auto known = cameras_.find(*file_);
    if (known != cameras_.end() && !context.document().contents().order.empty()) {
        camera_ = known->second;
        return;
    }
    camera_ = {.flat = !is_spatial(context.app().world())};
    frame(context, true);
}

void ViewportPane::follow_selection(Context& context) {
    const Handle primary = context.selection().primary();
    const Entity entity = context.entity_of(primary);
    // A new one is in the world a frame later.
    if ((primary && !entity) || std::exchange(followed_, primary) == primary || !entity) return;
    const World& world = context.app().world();
    if (!extent_of(world, entity, camera_.flat) && extent_of(world, entity, !camera_.flat))
        camera_.flat = !camera_.flat;
}

void ViewportPane::draw(Context& context) {
    if (!context.document().unreadable().empty()) return show_unreadable(context);
    toolbar(context);
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size = ImFloor(ImGui::GetContentRegionAvail());
    if (size.x < 1 || size.y < 1) return;
    drawn_ = true;

    if (std::exchange(needs_first_look_, false)) {
        lens_.size = {size.x, size.y};
        first_look(context);
    }
    if (!context.has_game()) follow_selection(context);
    cameras_[*file_] = camera_;
    place_picture(context, corner, size);
    if (std::exchange(context.wants_framing, false) && !context.has_game()) frame(context, false);

    ImGui::SetCursorScreenPos(corner_);
    if (!camera_.flat && !context.has_game()) ImGui::SetNextItemAllowOverlap(); // for the compass
    ImGui::InvisibleButton("picture", {lens_.size.x, lens_.size.y},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    mark("viewport");
    pointed_at_ = ImGui::IsItemHovered();
    if (context.play().running()) {
        const bool clicked =
            ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
        if (clicked) playing_ = pointed_at_;
        if (ImGui::GetIO().WantTextInput) playing_ = false;
        if (!playing_) Overlay(lens_, corner_).note(Vec2(px(8)), "Click here to give the game the keyboard");
    } else if (!context.play().busy()) {
        edit(context);
    }
    if (context.has_game())
        ImGui::GetWindowDrawList()->AddRect(corner, corner + size,
                                            context.play().running() ? color::good : color::warning);
}

/// A game keeps the shape of its screen.
void ViewportPane::place_picture(Context& context, ImVec2 corner, ImVec2 size) {
    Vec2 room(size.x, size.y);
    const FramePacket* const picture = context.has_game() ? context.play().picture() : nullptr;
    if (!context.has_game()) {
        lens_ = camera_.lens(room);
    } else if (picture) {
        const Vec2 screen = picture->flat.screen;
        const float fit = std::min(room.x / screen.x, room.y / screen.y);
        const Vec2 fitted = glm::max(glm::round(screen * fit), 1.F);
        const View2D& view = picture->flat.views.back();
        lens_ = camera_.flat ? Lens::of_plane(fitted, view.centre, view.pixels_per_unit * fit, view.rotation)
                             : Lens::of_space(fitted, picture->view);
        game_scale_ = 1 / fit;
    }
    lens_.size = glm::min(lens_.size, room);
    corner_ = corner + ImFloor((size - ImVec2(lens_.size.x, lens_.size.y)) * 0.5F);
}

void ViewportPane::edit(Context& context) {
    const ImVec2 from_corner = ImGui::GetMousePos() - corner_;
    const Vec2 mouse(from_corner.x, from_corner.y);
    const bool navigating = !context.has_game() && !pointer_.busy() && navigate(camera_, lens_.size, mouse);
    if (!context.has_game()) lens_ = camera_.lens(lens_.size);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) may_open_menu_ = pointed_at_ && !pointer_.busy();
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Right, px(3)) || (shown_ && shown_->lens != lens_))
        may_open_menu_ = false;
    pointer_.update(context, settings_, lens_, mouse, navigating);

    if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload(asset_payload))
            create_from_asset(context, dragged_asset(), spot(context, mouse));
        ImGui::EndDragDropTarget();
    }
    if (!navigating && !pointer_.busy()) tool_keys(context);

    const World& world = context.app().world();
    // A drag changes only places, which markers do not hold.
    const std::pair version(context.app_generation(), context.revision());
    if (markers_of_ != version && !context.document().in_step()) {
        markers_ = find_markers(world);
        markers_of_ = version;
    }
    {
        const Overlay overlay(lens_, corner_);
        if (lens_.flat && !context.has_game()) {
            if (settings_.grid) overlay.grid(settings_.pixel_step);
            overlay.screen(world);
        }
        if (settings_.markers) overlay.markers(world, markers_);
        const std::span selected = context.selection().all();
        for (const Handle handle : selected.last(std::min(selected.size(), most_outlines)))
            if (const Entity entity = context.entity_of(handle)) overlay.selected(world, entity);
        pointer_.draw(overlay, mouse);
        if (context.document().contents().order.empty() && !context.has_game())
            overlay.note({px(8), lens_.size.y}, "Right-click to add an entity, or drag a file here from Assets");
    }
    if (!lens_.flat && !context.has_game()) compass(camera_, corner_ + ImVec2(lens_.size.x - px(52), px(52)));
    context_menu(context, mouse);
}

Vec3 ViewportPane::spot(Context& context, Vec2 pixel) const {
    Vec3 at = place_at(context.app().world(), lens_, pixel);
    const float fine = round_step(4 * lens_.pixel_at(at));
    const float step = !settings_.snap ? fine : lens_.flat ? settings_.pixel_step : settings_.metre_step;
    // Its height is that of what it stands on.
    for (int axis = 0; axis < 3; ++axis) at[axis] = snapped(at[axis], axis == 1 && !lens_.flat ? fine : step);
    return at;
}

Vec3 ViewportPane::middle(Context& context) const {
    return spot(context, lens_.size / 2.F);
}

void ViewportPane::context_menu(Context& context, Vec2 mouse) {
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && std::exchange(may_open_menu_, false)) {
        menu_spot_ = spot(context, mouse);
        point_at(context, lens_, mouse);
        ImGui::OpenPopup("here");
    }
    if (!ImGui::BeginPopup("here")) return;
    label("Add here", color::dim);
    create_menu(context, menu_spot_, {}, lens_.flat);
    ImGui::Separator();
    const bool any = !context.selection().empty();
    if (menu_item(icon::focus, "Frame", "F", any && !context.has_game())) frame(context, false);
    if (menu_item(icon::copy, "Duplicate", "Ctrl+D", any)) duplicate_selection(context);
    if (menu_item(icon::trash, "Delete", "Del", any)) delete_selection(context);
    ImGui::EndPopup();
}

void ViewportPane::frame(Context& context, bool everything) {
    const World& world = context.app().world();
    std::vector<Entity> entities;
    for (const Handle handle : context.selection().all()) entities.push_back(context.entity_of(handle));
    everything = everything || entities.empty();
    if (everything) {
        entities = world.entities();
        std::erase_if(entities, [&](Entity entity) { return static_cast<bool>(world.parent(entity)); });
    }
    std::optional<Bounds> box = bounds_of(world, entities, camera_.flat);
    if (const auto* const screen = world.try_resource<Screen>(); screen && everything && camera_.flat) {
        const Bounds seen{Vec3(screen->view.bounds().min, 0), Vec3(screen->view.bounds().max, 0)};
        box = box ? Bounds{glm::min(box->min, seen.min), glm::max(box->max, seen.max)} : seen;
    }
    if (box) camera_.frame(lens_.size, *box);
}

ViewportPane::Shot ViewportPane::shot(Context& context) {
    if (!drawn_) return {};
    Shot shot{nullptr, corner_, {lens_.size.x, lens_.size.y}};
    const Subject subject{context.app_generation(), context.revision(), lens_, {settings_.grid, settings_.colliders}};
    if (std::exchange(shown_, subject) == subject) return shot;
    try {
        shot.packet = context.has_game() ? context.play().picture()
                                         : show_preview(context.app(), camera_, lens_.size, subject.aids);
    } catch (const std::exception& error) {
        // A game's own system may be among those that draw.
        if (std::exchange(failure_, error.what()) != error.what())
            log::error("the scene cannot be shown: {}", failure_);
    }
    return shot;
}

void ViewportPane::feed(Context& context, std::span<const InputEvent> events, float pixel) {
    const bool running = context.play().running();
    // ImGui tells of these only later, and a move and a click may come together.
    for (const InputEvent& event : events)
        if (event.kind == InputEvent::Kind::MousePosition && drawn_)
            pointed_at_ = !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup) &&
                          ImRect(corner_, corner_ + ImVec2(lens_.size.x, lens_.size.y))
                              .Contains(ImVec2(event.x, event.y) * pixel);
    const bool clicked = pointed_at_ && std::ranges::contains(events, InputEvent::key_down(Key::MouseLeft));
    playing_ = running && (playing_ || clicked);
    const bool locked = (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NoMouse) != 0;
    const GameInput::Situation now{playing_, playing_ && (pointed_at_ || locked), Vec2(corner_.x, corner_.y) / pixel,
                                   game_scale_ * pixel};
    for (const InputEvent& event : game_input_.translate(events, now)) context.play().send_input(event);
}

} // namespace orrery::editor
