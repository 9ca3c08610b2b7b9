#include "viewport/pane/overlay.hpp"
#include "widgets/widgets.hpp"

#include <glm/geometric.hpp>

#include <format>

namespace orrery::editor {
namespace {

constexpr std::string_view grip_names[] = {"x", "y", "z", "yz", "zx", "xy", "middle"};

std::string drag_readout(const GizmoDrag& drag, bool flat) {
    const Motion& motion = drag.motion();
    if (drag.gizmo().tool == Tool::Rotate) return std::format("{:g}°", motion.degrees);
    if (drag.gizmo().tool == Tool::Scale)
        return std::format("× {:g}", motion.factors[is_axis(drag.grip()) ? axis_of(drag.grip()) : 0]);
    const auto shown = [&](int axis) { return snapped(drag.gizmo().origin[axis] + motion.shift[axis], 1e-3F); };
    return flat ? std::format("{:g},  {:g}", shown(0), shown(1))
                : std::format("{:g},  {:g},  {:g}", shown(0), shown(1), shown(2));
}

} // namespace

void Overlay::gizmo(const Gizmo& gizmo, std::span<const GripShape> shapes, Grip lit) const {
    const ImU32 shade = color::faded(color::rgb(0), 0.35F);
    // The ball that the half rings lie on.
    if (const auto middle = lens_.project(gizmo.origin); middle && gizmo.tool == Tool::Rotate && !lens_.flat) {
        list_.AddCircleFilled(place(*middle), gizmo.arm, color::faded(shade, 0.1F), 64);
        list_.AddCircle(place(*middle), gizmo.arm, color::faded(color::text, 0.45F), 64);
    }
    for (const auto& [grip, points] : shapes) {
        const ImU32 own = grip == Grip::Middle ? color::text : color::axis[axis_of(grip)];
        const ImU32 tint = grip == lit ? color::rgb(0xFFE48A) : own;
        const auto stroke = [&](ImU32 with, float width) {
            for (const Vec2 point : points) list_.PathLineTo(place(point));
            list_.PathStroke(with, width, is_axis(grip) ? ImDrawFlags_None : ImDrawFlags_Closed);
        };
        if (marking()) {
            const ImVec2 at = place(is_axis(grip) ? points[points.size() / 2] : (points[0] + points[2]) / 2.F);
            mark(std::format("grip/{}", grip_names[static_cast<int>(grip)]), at - ImVec2(1, 1), at + ImVec2(1, 1));
        }
        if (!is_axis(grip)) {
            list_.AddQuadFilled(place(points[0]), place(points[1]), place(points[2]), place(points[3]),
                                color::faded(tint, grip == lit ? 0.7F : 0.3F));
            stroke(shade, px(3));
            stroke(tint, px(1));
            continue;
        }
        stroke(shade, px(5));
        stroke(tint, px(5) / 2);
        if (gizmo.tool == Tool::Rotate) continue;
        const Vec2 tip = points.back(), along = glm::normalize(tip - points.front()) * px(5), aside(-along.y, along.x);
        if (gizmo.tool == Tool::Move)
            list_.AddTriangleFilled(place(tip + along * 1.4F), place(tip - along * 1.6F + aside * 1.2F),
                                    place(tip - along * 1.6F - aside * 1.2F), tint);
        else
            list_.AddQuadFilled(place(tip + along - aside), place(tip + along + aside), place(tip - along + aside),
                                place(tip - along - aside), tint);
    }
}

void Overlay::drag(const GizmoDrag& drag, const Gizmo& now, Vec2 mouse) const {
    const Gizmo& start = drag.gizmo();
    const Grip grip = drag.grip();
    if (is_axis(grip)) {
        const Vec3 far = start.axes[axis_of(grip)] * (4000 * lens_.pixel_at(start.origin));
        line(start.origin - far, start.origin + far, color::faded(color::axis[axis_of(grip)], 0.7F));
    }
    if (const auto middle = lens_.project(start.origin); middle && start.tool == Tool::Rotate)
        list_.AddLine(place(*middle), place(mouse), color::faded(color::text, 0.7F));
    std::vector<GripShape> shapes = shapes_of(now, lens_);
    if (grip != Grip::Middle) std::erase_if(shapes, [&](const GripShape& shape) { return shape.grip != grip; });
    gizmo(now, shapes, grip);
    note(mouse + px(18), drag_readout(drag, lens_.flat));
}

} // namespace orrery::editor
