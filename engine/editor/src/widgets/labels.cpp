#include "widgets/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace orrery::editor {
namespace {

/// ImGui takes a null end for a string that ends in a zero, and an empty view may be null.
std::string_view never_null(std::string_view text) {
    return text.empty() ? "" : text;
}

ImVec2 label_size(std::string_view text, float wrap = -1) {
    return ImGui::CalcTextSize(never_null(text).begin(), never_null(text).end(), false, wrap);
}

void centred_lines(std::string_view text, ImU32 tint, float room) {
    const float left = ImGui::GetCursorPosX(), wrap = std::min(room, px(340));
    while (!text.empty()) {
        const char* const end =
            ImGui::GetFont()->CalcWordWrapPosition(ImGui::GetFontSize(), text.begin(), text.end(), wrap);
        const std::string_view line(text.begin(), end == text.begin() ? text.end() : end);
        ImGui::SetCursorPosX(left + std::floor(std::max(0.0F, room - label_size(line).x) / 2));
        label(line, tint);
        text.remove_prefix(std::min(text.find_first_not_of(" \n", line.size()), text.size()));
    }
}

} // namespace

std::string with_icon(const char* icon, std::string_view text) {
    return std::string(icon).append("  ").append(text);
}

float text_width(std::string_view text) {
    return label_size(text).x;
}

void label(std::string_view text, ImU32 tint) {
    const WithColor tinted(ImGuiCol_Text, tint);
    ImGui::TextUnformatted(never_null(text).begin(), never_null(text).end());
}

void bold_label(std::string_view text, ImU32 tint) {
    const WithFont bold(Face::Bold);
    label(text, tint);
}

void wrapped_label(std::string_view text, ImU32 tint) {
    ImGui::PushTextWrapPos(0);
    label(text, tint);
    ImGui::PopTextWrapPos();
}

void elided_label(std::string_view text, ImU32 tint, float width) {
    if (width <= 0) width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
    const std::string_view line = never_null(text.substr(0, text.find('\n')));
    const ImVec2 size = label_size(line);
    if (size.x <= width) {
        label(line, tint);
        if (line.size() < text.size()) tooltip(text);
        return;
    }
    const char* end = line.begin();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(1.0F, width - label_size("…").x), 0, line.begin(),
                                    line.end(), &end);
    label(std::string(line.begin(), end) + "…", tint);
    tooltip(text);
}

void heading(std::string_view text) {
    ImGui::Spacing();
    const WithFont bold(Face::Bold);
    label(text, color::dim);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float y = std::floor(end.y - ImGui::GetFontSize() / 2);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (end.x + px(8) < right)
        ImGui::GetWindowDrawList()->AddRectFilled({end.x + px(8), y}, {right, y + 1}, color::border);
}

void badge(std::string_view text, ImU32 tint) {
    const ImVec2 size = label_size(text), pad(px(5), px(1));
    const float baseline = ImGui::GetCurrentWindowRead()->DC.CurrLineTextBaseOffset;
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, baseline);
    const ImRect box(at, at + size + ImVec2(2 * pad.x, 0));
    ImGui::ItemSize(box.GetSize(), 0);
    if (!ImGui::ItemAdd(box, 0)) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.Min - ImVec2(0, pad.y), box.Max + ImVec2(0, pad.y),
                       ImGui::GetColorU32(color::faded(tint, 0.16F)), px(4));
    list.AddText(at + ImVec2(pad.x, 0), ImGui::GetColorU32(tint), never_null(text).begin(), never_null(text).end());
}

void banner(const char* icon, std::string_view text, ImU32 tint) {
    const ImVec2 at = ImGui::GetCursorScreenPos(), pad(px(8), px(6));
    const float width = ImGui::GetContentRegionAvail().x, indent = label_size(icon).x + px(7);
    const float wrap = std::max(px(40), width - 2 * pad.x - indent);
    const ImVec2 size(width, label_size(text, wrap).y + 2 * pad.y);
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + size, color::faded(tint, 0.13F), px(4));
    list.AddText(at + pad, tint, icon);
    list.AddText(nullptr, 0, at + pad + ImVec2(indent, 0), color::text, never_null(text).begin(),
                 never_null(text).end(), wrap);
}

void empty_state(const char* icon, std::string_view title, std::string_view hint) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::floor(std::max(0.0F, room.y - px(110)) * 0.42F));
    if (room.y > px(100)) {
        const WithFont large(Face::Regular, 30);
        centred_lines(icon, color::faint, room.x);
    }
    {
        const WithFont bold(Face::Bold);
        centred_lines(title, color::dim, room.x);
    }
    const WithStyle close(ImGuiStyleVar_ItemSpacing, ImVec2(0, px(2)));
    centred_lines(hint, color::dim, room.x);
}

void tooltip(std::string_view text, std::string_view shortcut) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip)) return;
    const WithStyle padded(ImGuiStyleVar_WindowPadding, ImVec2(px(8), px(6)));
    const WithStyle opaque(ImGuiStyleVar_Alpha, 1.0F);
    if (!ImGui::BeginTooltip()) return;
    ImGui::PushTextWrapPos(px(420));
    label(text);
    ImGui::PopTextWrapPos();
    if (!shortcut.empty()) {
        ImGui::SameLine(0, px(12));
        label(shortcut, color::dim);
    }
    ImGui::EndTooltip();
}

} // namespace orrery::editor
