#include "viewport/selection_drag.hpp"

#include "editing/actions.hpp"
#include "editing/components.hpp"
#include "editing/pose.hpp"
#include "viewport/extent.hpp"

#include <orrery/app/app.hpp>
#include <orrery/ui/ui_element.hpp>
#include <orrery/view/finite.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <unordered_set>

namespace orrery::editor {
namespace {

struct Draggable {
    Handle handle;
    Entity entity;
};

/// Without those that an ancestor carries along.
std::vector<Draggable> movable_selection(Context& context, Tool tool, bool flat) {
    const bool with_ui = flat && (tool == Tool::Select || tool == Tool::Move);
    const World& world = context.app().world();
    std::vector<Draggable> found;
    for (const Handle handle : context.selection().all())
        if (const Entity entity = context.entity_of(handle);
            entity && (world.has<UiElement>(entity) ? with_ui : world.has<Transform>(entity)))
            found.push_back({handle, entity});
    if (std::ranges::none_of(found, [&](Draggable each) { return static_cast<bool>(world.parent(each.entity)); }))
        return found;
    std::unordered_set<Entity> selected;
    for (const Draggable& each : found) selected.insert(each.entity);
    std::erase_if(found, [&](Draggable each) {
        for (Entity above = world.parent(each.entity); above; above = world.parent(above))
            if (selected.contains(above)) return true;
        return false;
    });
    return found;
}

/// They go by the rotation and not by the scale, so that a drag which flips the entity does not flip its handles.
glm::mat3 own_axes(const World& world, Entity entity, bool flat) {
    const Transform turned{.rotation = world.get<Transform>(entity).rotation};
    glm::mat3 axes(pose_of(world, world.parent(entity)) * turned.matrix());
    if (flat) axes = {Vec3(Vec2(axes[0]), 0), Vec3(Vec2(axes[1]), 0), Vec3(0, 0, 1)};
    for (int i = 0; i < 3; ++i) axes[i] = glm::normalize(axes[i]);
    return std::abs(glm::determinant(axes)) > 1e-4F ? axes : glm::mat3(1);
}

} // namespace

std::optional<Gizmo> gizmo_for(Context& context, Tool tool, bool local, bool flat) {
    const std::vector<Draggable> all = movable_selection(context, tool, flat);
    if (all.empty()) return {};
    const World& world = context.app().world();
    Gizmo gizmo{tool, pose_of(world, all.back().entity)[3]};
    if (world.has<UiElement>(all.back().entity)) {
        const std::optional<Extent> box = extent_of(world, all.back().entity, true);
        return box ? std::optional(Gizmo{tool, (box->corner(0) + box->corner(3)) / 2.F}) : std::nullopt;
    }
    // A move snaps the last entity to the grid, and the others go about the middle of them all.
    if (tool == Tool::Rotate || tool == Tool::Scale) {
        glm::dvec3 sum(0);
        for (const Draggable& each : all) sum += glm::dvec3(pose_of(world, each.entity)[3]);
        gizmo.origin = sum / static_cast<double>(all.size());
    }
    if (local || tool == Tool::Scale) gizmo.axes = own_axes(world, all.back().entity, flat);
    return finite(gizmo.origin) ? std::optional(gizmo) : std::nullopt;
}

SelectionDrag::SelectionDrag(Context& context, const Gizmo& gizmo, bool flat) : context_(context), gizmo_(gizmo) {
    const World& world = context.app().world();
    for (const auto& [handle, entity] : movable_selection(context, gizmo.tool, flat)) {
        if (const auto* const element = world.try_get<UiElement>(entity)) {
            // Its offset is a position on the game's screen, with +Y up.
            const Transform start{.position = Vec3(element->offset, 0)};
            held_.push_back({handle, start, start, screen_pose(world) * Transform{.scale = {1, -1, 1}}.matrix(), true});
            continue;
        }
        const auto& start = world.get<Transform>(entity);
        held_.push_back({handle, start, start, pose_of(world, world.parent(entity))});
    }
    context.document().begin(gizmo.tool == Tool::Rotate ? "Rotate" : gizmo.tool == Tool::Scale ? "Scale" : "Move");
}

SelectionDrag::~SelectionDrag() {
    context_.document().end();
}

void SelectionDrag::apply(const Motion& motion) {
    for (Held& each : held_) {
        Transform now = moved(each.start, each.parent, gizmo_, motion);
        if (each.is_ui) now.position = each.start.position + glm::round(now.position - each.start.position);
        if (now.position == each.last.position && now.rotation == each.last.rotation && now.scale == each.last.scale)
            continue;
        if (!each.is_ui)
            set_transform(context_, each.handle, now);
        else if (const Outcome done = edit_component(context_, each.handle, "ui_element",
                                                     {{"offset"}, Value::List{now.position.x, now.position.y}});
                 !done)
            context_.console().add(log::Level::Warning, done.error(), each.handle);
        each.last = now;
    }
}

void SelectionDrag::cancel() {
    if (context_.has_game()) apply({}); // a running world has no history
    held_.clear();
    context_.document().cancel();
}

} // namespace orrery::editor
