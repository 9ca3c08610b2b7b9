#include "widgets/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

bool drawing_wanted = false;

/// ImGui's own controls would hide whatever follows `##`.
void draw_control_text(ImVec2 at, std::string_view text, ImU32 tint) {
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText(ImFloor(at), ImGui::GetColorU32(tint), text.begin(), text.end());
}

ImVec2 menu_spacing() {
    return {px(8), px(8)};
}

void draw_on_last_item(std::string_view text, ImU32 tint) {
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 size(text_width(text), ImGui::GetFontSize());
    draw_control_text(ImGui::GetItemRectMin() + (ImGui::GetItemRectSize() - size) * 0.5F, text, tint);
}

} // namespace

bool icon_button(const char* name, const char* icon, std::string_view tip, bool on, ImU32 tint) {
    const WithId id(name);
    const WithColor idle(ImGuiCol_Button, on ? color::faded(color::accent, 0.22F) : 0);
    const WithColor hovered(ImGuiCol_ButtonHovered, on ? color::faded(color::accent, 0.34F) : color::hovered);
    const float side = ImGui::GetFrameHeight();
    const bool pressed = ImGui::Button("##icon", {side + px(1), side});
    draw_on_last_item(icon, on && tint == color::text ? color::accent : tint);
    mark(name);
    tooltip(tip);
    return pressed;
}

bool text_button(const char* name, std::string_view text, bool primary, float width) {
    const WithId id(name);
    const WithColor idle(ImGuiCol_Button, primary ? color::rgb(0x3571BF) : color::raised);
    const WithColor hovered(ImGuiCol_ButtonHovered, primary ? color::rgb(0x4283D6) : color::hovered);
    if (width == 0) width = text_width(text) + 2 * px(10);
    const bool pressed = ImGui::Button("##text", {width, 0});
    draw_on_last_item(text, primary ? color::rgb(0xFFFFFF) : color::text);
    mark(name);
    return pressed;
}

bool search_box(const char* name, std::string& text, const char* hint, float width) {
    const WithId id(name);
    const ImVec2 pad = ImGui::GetStyle().FramePadding, at = ImGui::GetCursorScreenPos();
    const float side = ImGui::GetFrameHeight();
    if (width <= 0) width = ImGui::GetContentRegionAvail().x;
    const ImRect cross(at + ImVec2(width - side, 0), at + ImVec2(width, side));
    bool changed = false;
    {
        const WithStyle indented(ImGuiStyleVar_FramePadding, ImVec2(side + px(3), pad.y));
        const WithColor quiet(ImGuiCol_TextDisabled, color::faint);
        ImGui::SetNextItemWidth(width);
        changed = ImGui::InputTextWithHint("##search", hint, &text, ImGuiInputTextFlags_EscapeClearsAll);
    }
    mark(name);
    draw_control_text(at + ImVec2(px(5), pad.y), icon::search, color::faint);
    if (text.empty()) return changed;
    // Not an item of its own, so that the field stays the last one for the caller to ask about.
    const bool over = ImGui::IsItemHovered() && cross.Contains(ImGui::GetMousePos());
    draw_control_text(cross.Min + ImVec2(px(3), pad.y), icon::close, over ? color::text : color::faint);
    if (over) ImGui::SetMouseCursor(ImGuiMouseCursor_Arrow);
    if (!over || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return changed;
    text.clear();
    if (ImGuiInputTextState* const typing = ImGui::GetInputTextState(ImGui::GetItemID()))
        typing->ReloadUserBufAndMoveToEnd();
    return true;
}

bool selectable_row(std::string_view text, bool selected, ImGuiSelectableFlags flags) {
    const WithId id(text);
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetCurrentWindowRead()->DC.CurrLineTextBaseOffset);
    const bool pressed = ImGui::Selectable("##row", selected, flags | ImGuiSelectableFlags_SpanAvailWidth,
                                           {std::max(1.0F, text_width(text)), 0});
    if (ImGui::IsItemVisible()) draw_control_text(at, text.substr(0, text.find('\n')), color::text);
    return pressed;
}

bool menu_item(const char* icon, std::string_view text, const char* shortcut, bool enabled, bool checked) {
    const WithId id(text);
    const WithDisabled disabled(!enabled);
    const WithColor hovered(ImGuiCol_HeaderHovered, color::selected);
    const WithStyle roomy(ImGuiStyleVar_ItemSpacing, menu_spacing());
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float indent = px(25), keys = shortcut ? text_width(shortcut) : 0;
    const float right = at.x + ImGui::GetContentRegionAvail().x;
    const bool pressed = ImGui::Selectable("##item", false, ImGuiSelectableFlags_SpanAvailWidth,
                                           {indent + text_width(text) + px(28) + keys, 0});
    if (checked || icon) draw_control_text(at, checked ? icon::check : icon, checked ? color::accent : color::dim);
    draw_control_text({at.x + indent, at.y}, text, color::text);
    if (shortcut) draw_control_text({right - keys, at.y}, shortcut, color::dim);
    if (marking()) mark("menu/" + std::string(text));
    return pressed;
}

bool begin_submenu(const char* icon, std::string_view text, bool enabled) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 end = at + ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFontSize());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool seen = !ImGui::GetCurrentWindowRead()->Hidden;
    // Spaces hold the room for the text, which is drawn here so that it lines up with that of the other items.
    const auto spaces = static_cast<std::size_t>((px(25) + text_width(text)) / text_width(" ")) + 1;
    const std::string id = std::string(spaces, ' ') + "##" + std::to_string(std::hash<std::string_view>()(text));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, color::selected);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, menu_spacing());
    const bool open = ImGui::BeginMenu(id.c_str(), enabled);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (icon) list.AddText(at, enabled ? color::dim : color::faint, icon);
    list.AddText(at + ImVec2(px(25), 0), enabled ? color::text : color::faint, text.begin(), text.end());
    if (seen && marking()) mark("menu/" + std::string(text), at, end);
    return open;
}

void toolbar_gap() {
    ImGui::SameLine(0, px(7));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(at + ImVec2(0, px(4)), at + ImVec2(1, ImGui::GetFrameHeight() - px(4)),
                                              color::border);
    ImGui::Dummy({1, ImGui::GetFrameHeight()});
    ImGui::SameLine(0, px(7));
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void for_rows_in_sight(std::size_t count, const std::function<void(std::size_t)>& draw) {
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count)); clipper.Step();)
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw(static_cast<std::size_t>(row));
}

void keep_drawing() {
    drawing_wanted = true;
}

bool take_keep_drawing() {
    return std::exchange(drawing_wanted, false);
}

} // namespace orrery::editor
