#include "shell/docks.hpp"

#include "widgets/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

namespace orrery::editor {
namespace {

constexpr const char* tab_payload = "orrery-tab";

ImVec2 at_point(Vec2 point) {
    return {point.x, point.y};
}

std::string name_of(Pane pane) {
    return std::string(pane_names[static_cast<std::size_t>(pane)]);
}

void tab_menu(Layout& layout, Pane pane) {
    if (pane == Pane::Viewport || !ImGui::BeginPopupContextItem()) return;
    label("Move to", color::dim);
    for (std::size_t dock = 0; dock < dock_names.size(); ++dock)
        if (menu_item(nullptr, dock_names[dock], nullptr, true, layout.dock_of(pane) == static_cast<Dock>(dock)))
            layout.move(pane, static_cast<Dock>(dock));
    ImGui::EndPopup();
}

void draw_tab(Layout& layout, Pane pane, bool named) {
    const std::string name = name_of(pane), text = named ? with_icon(icon_of(pane), name) : icon_of(pane);
    const ImVec2 text_size = ImGui::CalcTextSize(text.c_str()), size(text_size.x + px(22), px(Layout::tab_height));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::InvisibleButton(name.c_str(), size)) layout.show(pane);
    mark("tab/" + name);
    if (!named) tooltip(name);
    // What is being dragged may be meant for a pane that is behind.
    if (ImGui::GetDragDropPayload() && !ImGui::GetDragDropPayload()->IsDataType(tab_payload) &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem | ImGuiHoveredFlags_DelayNormal))
        layout.show(pane);

    const bool seen = layout.is_seen(pane), hovered = ImGui::IsItemHovered();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (seen || hovered)
        list.AddRectFilled(at, at + size, color::faded(color::pane, seen ? 1 : 0.6F), px(5),
                           ImDrawFlags_RoundCornersTop);
    list.AddText(ImFloor(at + (size - text_size) * 0.5F), seen || hovered ? color::text : color::dim, text.c_str());
    if (seen) list.AddText(ImFloor(at + (size - text_size) * 0.5F), color::accent, icon_of(pane));

    if (pane != Pane::Viewport && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(tab_payload, &pane, sizeof pane);
        label(with_icon(icon_of(pane), name));
        ImGui::EndDragDropSource();
    } else {
        tab_menu(layout, pane);
    }
}

void draw_tabs(Layout& layout, Dock dock, const ImRect& strip) {
    const std::vector<Pane> tabs = layout.tabs(dock); // a copy, as a tab may move
    float wanted = dock == Dock::Bottom ? px(30) : 0;
    for (const Pane pane : tabs) wanted += text_width(with_icon(icon_of(pane), name_of(pane))) + px(22);

    ImGui::PushClipRect(strip.Min, strip.Max, true);
    ImGui::SetCursorScreenPos(strip.Min);
    for (const Pane pane : tabs) {
        draw_tab(layout, pane, wanted <= strip.GetWidth() || layout.front(dock) == pane);
        ImGui::SameLine(0, 0);
    }
    if (dock == Dock::Bottom) {
        ImGui::SetCursorScreenPos({strip.Max.x - ImGui::GetFrameHeight() - px(2), strip.Min.y + px(3)});
        if (icon_button("dock/fold", layout.folded ? icon::up : icon::down, "Fold or unfold  (Ctrl+J)", false,
                        color::dim))
            layout.folded = !layout.folded;
    }
    ImGui::PopClipRect();
    if (!ImGui::BeginDragDropTargetCustom(strip, ImGui::GetID("tabs"))) return;
    if (const ImGuiPayload* const tab = ImGui::AcceptDragDropPayload(tab_payload))
        layout.move(*static_cast<const Pane*>(tab->Data), dock);
    ImGui::EndDragDropTarget();
}

void draw_pane(Pane pane, const ImRect& box, const std::function<void(Pane)>& content) {
    // The renderer puts the viewport's picture beneath the interface.
    const bool clear = pane == Pane::Viewport;
    if (!clear)
        ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, color::pane, px(5),
                                                  ImDrawFlags_RoundCornersAll & ~ImDrawFlags_RoundCornersTopLeft);
    ImGui::SetCursorScreenPos(box.Min);
    if (ImGui::BeginChild(name_of(pane).c_str(), box.GetSize(), clear ? 0 : ImGuiChildFlags_AlwaysUseWindowPadding,
                          clear ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0))
        content(pane);
    ImGui::EndChild();
    mark("pane/" + name_of(pane));
}

/// The bar on one side of an area, whose size along that axis it sets. `side` is 1 for the side that lies further on.
void draw_splitter(const char* name, const Area& area, int axis, float side, float& size) {
    if (area.size()[axis] <= 0) return;
    Area bar = area;
    bar.min[axis] = side > 0 ? area.max[axis] : area.min[axis] - px(Layout::gap);
    bar.max[axis] = bar.min[axis] + px(Layout::gap);
    ImGui::SetCursorScreenPos(at_point(bar.min));
    ImGui::InvisibleButton(name, at_point(bar.size()));
    mark(name);
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
    ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(at_point(bar.min), at_point(bar.max),
                                              color::faded(color::accent, ImGui::IsItemActive() ? 0.9F : 0.4F), px(2));
    if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
    const float reach = side * (ImGui::GetMousePos()[axis] - (side > 0 ? area.min : area.max)[axis]);
    size = std::max(Layout::least_size, std::round(reach / ImGui::GetStyle().FontScaleDpi - Layout::gap / 2));
}

} // namespace

const char* icon_of(Pane pane) {
    constexpr const char* icons[] = {icon::tree,    icon::folder,   icon::scene,     icon::settings, icon::sliders,
                                     icon::console, icon::pipeline, icon::step_call, icon::search};
    static_assert(std::size(icons) == pane_names.size());
    return icons[static_cast<std::size_t>(pane)];
}

void draw_docks(Layout& layout, Area whole, const std::function<void(Pane)>& content) {
    const std::array<Area, 5> areas = layout.arrange(whole, ImGui::GetStyle().FontScaleDpi);
    const Layout before = layout;
    for (std::size_t number = 0; number < areas.size(); ++number) {
        const auto dock = static_cast<Dock>(number);
        const ImRect box(at_point(areas[number].min), at_point(areas[number].max));
        if (box.GetArea() <= 0) continue;
        const float below_tabs = box.Min.y + px(Layout::tab_height);
        {
            const WithId id(static_cast<int>(number));
            draw_tabs(layout, dock, {box.Min, {box.Max.x, below_tabs}});
        }
        if (const Pane pane = *before.front(dock); before.is_seen(pane) && below_tabs < box.Max.y)
            draw_pane(pane, {{box.Min.x, below_tabs}, box.Max}, content);
    }

    const auto area = [&](Dock dock) { return areas[static_cast<std::size_t>(dock)]; };
    const float left_edge = std::max(area(Dock::Left).max.x, area(Dock::LowerLeft).max.x);
    draw_splitter("split/left", {whole.min, {left_edge, whole.max.y}}, 0, 1, layout.left_width);
    draw_splitter("split/right", area(Dock::Right), 0, -1, layout.right_width);
    if (!layout.folded) draw_splitter("split/bottom", area(Dock::Bottom), 1, -1, layout.bottom_height);
    if (layout.front(Dock::Left))
        draw_splitter("split/lower left", area(Dock::LowerLeft), 1, -1, layout.lower_left_height);
}

} // namespace orrery::editor
