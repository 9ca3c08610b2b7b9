#include "widgets/theme.hpp"

#include "widgets/colors.hpp"

#include <imgui.h>

#include <cmath>
#include <initializer_list>

namespace orrery::editor {
namespace {

void set_theme_sizes(ImGuiStyle& style) {
    style.FontSizeBase = 15;
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {5, 4};
    style.CellPadding = {6, 3};
    style.IndentSpacing = 16;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 9;
    style.WindowBorderSize = style.PopupBorderSize = style.ChildBorderSize = 1;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
    style.TabBarOverlineSize = 2;
    style.SeparatorTextBorderSize = 1;
    style.SeparatorTextPadding = {0, 4};
    style.DisabledAlpha = 0.42F;
    style.WindowMenuButtonPosition = ImGuiDir_None;
    style.HoverFlagsForTooltipMouse |= ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_AllowWhenDisabled;
    style.HoverFlagsForTooltipMouse &= ~ImGuiHoveredFlags_DelayShort;
}

void set_theme_colors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 with, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(with);
    };
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_BorderShadow, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg, ImGuiCol_Tab,
              ImGuiCol_TabDimmed, ImGuiCol_ResizeGrip});
    paint(color::text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
    paint(color::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(color::faint, {ImGuiCol_ScrollbarGrabHovered});
    paint(color::backdrop, {ImGuiCol_MenuBarBg});
    paint(color::field, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive, ImGuiCol_CheckboxSelectedBg});
    paint(color::rgb(0x2C303A), {ImGuiCol_FrameBgHovered});
    paint(color::rgb(0x272B34), {ImGuiCol_PopupBg});
    paint(color::pane, {ImGuiCol_WindowBg});
    paint(color::raised,
          {ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg,
           ImGuiCol_TabSelected, ImGuiCol_TabDimmedSelected, ImGuiCol_TableBorderLight});
    paint(color::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(color::faded(color::accent, 0.2F), {ImGuiCol_HeaderHovered});
    paint(color::border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong, ImGuiCol_TreeLines});
    paint(color::selected, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(color::accent,
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
           ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive, ImGuiCol_TabSelectedOverline, ImGuiCol_DragDropTarget,
           ImGuiCol_NavCursor, ImGuiCol_TextLink, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
    paint(color::faded(color::accent, 0.6F), {ImGuiCol_SliderGrab});
    paint(color::faded(color::text, 0.025F), {ImGuiCol_TableRowBgAlt});
    paint(color::faded(color::rgb(0), 0.55F), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    set_theme_sizes(style);
    set_theme_colors(style);
    style.ScaleAllSizes(scale);
    style.FontScaleDpi = scale;
}

float px(float length) {
    return std::round(length * ImGui::GetStyle().FontScaleDpi);
}

} // namespace orrery::editor
