#include "inspector/controls.hpp"

#include "widgets/widgets.hpp"

#include <orrery/components/srgb.hpp>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <format>
#include <map>

namespace orrery::editor {
namespace {

constexpr double widest_bar = 360;

/// Saving takes what is being typed as it stands.
bool is_saving() {
    return ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(ImGuiKey_S, false);
}

/// ImGui::DragScalar, but a typed number counts only when the typing ends: 0.2 is never 0 on the way.
template <class T>
bool drag_or_type(ImGuiDataType type, T& number, float speed, T min, T max, const char* format, bool& typed) {
    static std::map<ImGuiID, T> typing;
    const ImGuiID id = ImGui::GetID("##number");
    if (id != ImGui::GetActiveID() && id != ImGui::GetCurrentContext()->DeactivatedItemData.ID) typing.erase(id);
    typed = typing.contains(id);
    T shown = typed ? typing[id] : number;
    const bool changed = ImGui::DragScalar("##number", type, &shown, speed, &min, &max, format,
                                           ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    const bool goes_on = ImGui::TempInputIsActive(id);
    if (goes_on && (changed || typed)) typing[id] = shown;
    if (!goes_on) typing.erase(id);
    const bool ends = goes_on ? is_saving() : !ImGui::IsKeyPressed(ImGuiKey_Escape);
    if (!ends || !(changed || typed) || shown == number) return false;
    number = shown;
    return true;
}

void decorate_number(double number, const NumberStyle& style) {
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (style.axis >= 0)
        list.AddRectFilled(min + ImVec2(0, px(4)), {min.x + px(2), max.y - px(4)},
                           ImGui::GetColorU32(color::faded(color::axis[style.axis], 0.85F)));
    const double span = style.range.max - style.range.min;
    if (!(span > 0 && span <= widest_bar) || !std::isfinite(number)) return;
    const auto share = static_cast<float>(std::clamp((number - style.range.min) / span, 0.0, 1.0));
    const float left = min.x + px(3), right = max.x - px(3);
    list.AddRectFilled({left, max.y - px(2)}, {right, max.y}, ImGui::GetColorU32(color::border));
    list.AddRectFilled({left, max.y - px(2)}, {left + (right - left) * share, max.y},
                       ImGui::GetColorU32(color::accent));
}

ImVec4 shown_color(const Color& color) {
    const auto coded = [](float linear) { return static_cast<float>(linear_to_srgb(std::clamp(linear, 0.F, 1.F))); };
    return {coded(color.r), coded(color.g), coded(color.b), std::clamp(color.a, 0.F, 1.F)};
}

float to_places(double number) {
    return static_cast<float>(std::round(number * 1e5) / 1e5);
}

bool color_picker(Color& color) {
    // Kept as it was picked, as a round trip through linear numbers would make the hue drift.
    static ImVec4 picked;
    if (ImGui::IsWindowAppearing() || !ImGui::IsAnyItemActive()) picked = shown_color(color);
    const ImVec4 before = picked;
    ImGui::SetNextItemWidth(px(250));
    bool changed = ImGui::ColorPicker4("##picker", &picked.x,
                                       ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                           ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions |
                                           ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex);
    if (picked.x != before.x || picked.y != before.y || picked.z != before.z)
        color = {to_places(srgb_to_linear(picked.x)), to_places(srgb_to_linear(picked.y)),
                 to_places(srgb_to_linear(picked.z)), color.a};
    if (picked.w != before.w) color.a = to_places(picked.w);
    label("Linear, as files have it; may pass 1", color::dim);
    float linear[] = {color.r, color.g, color.b, color.a};
    ImGui::SetNextItemWidth(px(250));
    if (ImGui::DragFloat4("##linear", linear, 0.005F, 0, 1e6F, "%.3f", ImGuiSliderFlags_AlwaysClamp)) {
        color = {linear[0], linear[1], linear[2], linear[3]};
        picked = shown_color(color);
        changed = true;
    }
    return changed;
}

} // namespace

bool number_control(double& number, const NumberStyle& style, float width) {
    double shown = number * style.scale;
    const double min = std::max(style.range.min * style.scale, -1e30),
                 max = std::min(style.range.max * style.scale, 1e30);
    double speed = style.speed;
    if (speed == 0) speed = std::min((max - min) / 200, std::clamp(std::abs(shown) / 100, 0.02, 1e6));
    if (!(speed > 0)) speed = 0.05;
    const std::string format = std::string(width < px(64) ? "%.4g" : "%.6g") + style.unit;
    const bool in_text = ImGui::TempInputIsActive(ImGui::GetID("##number"));
    bool typed = false;
    ImGui::SetNextItemWidth(width);
    const bool changed = drag_or_type(ImGuiDataType_Double, shown, static_cast<float>(speed), min, max,
                                      in_text ? "%.7g" : format.c_str(), typed);
    decorate_number(number, style);
    if (!changed || !std::isfinite(shown)) return false;
    // A drag leaves no more digits in the file than the hand could mean.
    if (const double steps = std::pow(10, -std::floor(std::log10(ImGui::GetIO().KeyAlt ? speed / 100 : speed)));
        !typed && !in_text)
        shown = std::round(shown * steps) / steps;
    number = std::clamp(shown / style.scale, style.range.min, style.range.max) + 0.0;
    return true;
}

bool integer_control(std::int64_t& number, const NumberStyle& style, float width) {
    constexpr double most = 9e18;
    const auto min = static_cast<std::int64_t>(std::ceil(std::clamp(style.range.min, -most, most))),
               max = static_cast<std::int64_t>(std::floor(std::clamp(style.range.max, -most, most)));
    ImGui::SetNextItemWidth(width);
    bool typed = false;
    const bool changed = drag_or_type(ImGuiDataType_S64, number, 0.2F, min, max, nullptr, typed);
    decorate_number(static_cast<double>(number), style);
    return changed;
}

std::string hex_of(const Color& color) {
    for (const float part : {color.r, color.g, color.b, color.a})
        if (!(part >= 0 && part <= 1)) return {};
    const std::string hex = std::format("#{:02x}{:02x}{:02x}", linear_to_srgb8(color.r), linear_to_srgb8(color.g),
                                        linear_to_srgb8(color.b));
    return color.a == 1 ? hex : std::format("{}{:02x}", hex, std::lround(color.a * 255));
}

bool color_control(Color& color, float width) {
    const ImVec4 shown = shown_color(color);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::ColorButton("##color", shown,
                           ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip |
                               ImGuiColorEditFlags_NoDragDrop,
                           {width, ImGui::GetFrameHeight()}))
        ImGui::OpenPopup("picker");
    const bool is_light = 0.3F * shown.x + 0.59F * shown.y + 0.11F * shown.z > 0.55F;
    const std::string hex = hex_of(color);
    ImGui::GetWindowDrawList()->AddText(at + ImGui::GetStyle().FramePadding, color::rgb(is_light ? 0x15171C : 0xFFFFFF),
                                        hex.empty() ? "over 1" : hex.c_str());
    const ImVec2 corner = ImGui::GetItemRectMax();
    if (ImGui::IsPopupOpen("picker") && corner.y + px(370) < ImGui::GetIO().DisplaySize.y)
        ImGui::SetNextWindowPos(corner + ImVec2(0, px(3)), ImGuiCond_Always, {1, 0});
    if (!ImGui::BeginPopup("picker")) return false;
    const bool changed = color_picker(color);
    ImGui::EndPopup();
    return changed;
}

bool settled_text(std::string& text, float width, const char* hint) {
    // Two fields are alive in the frame in which the focus passes from one to the other.
    static std::pair<ImGuiID, std::string> typing[2];
    const ImGuiID id = ImGui::GetID("##text");
    auto* const own = typing[0].first == id ? &typing[0] : typing[1].first == id ? &typing[1] : nullptr;
    const bool in_use = id == ImGui::GetActiveID() || id == ImGui::GetCurrentContext()->DeactivatedItemData.ID;
    std::string shown = own && in_use ? own->second : text;
    const WithColor quiet(ImGuiCol_TextDisabled, color::faint);
    ImGui::SetNextItemWidth(width);
    ImGui::InputTextWithHint("##text", hint, &shown, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive()) {
        if (typing[0].first != id) typing[1] = typing[0];
        typing[0] = {id, shown};
        if (!is_saving()) return false;
    } else if (own) {
        own->first = 0;
    }
    if (!own || !in_use || shown == text) return false;
    text = std::move(shown);
    return true;
}

bool begin_choice(std::string_view current, float width, std::uint32_t tint) {
    const ImVec2 at = ImGui::GetCursorScreenPos(), pad = ImGui::GetStyle().FramePadding;
    const float side = ImGui::GetFrameHeight();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 text_color = ImGui::GetColorU32(tint), arrow_color = ImGui::GetColorU32(color::dim);
    ImGui::SetNextItemWidth(width);
    const bool open = ImGui::BeginCombo("##choice", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    const ImVec4 clip(at.x, at.y, at.x + width - side, at.y + side);
    if (!current.empty()) list.AddText(nullptr, 0, at + pad, text_color, current.begin(), current.end(), 0, &clip);
    list.AddText({at.x + width - side + px(3), at.y + pad.y}, arrow_color, icon::down);
    return open;
}

bool enum_control(const reflect::Type& type, std::string& value, float width) {
    if (!begin_choice(value, width, color::text)) return false;
    bool changed = false;
    for (const reflect::Enumerator& each : type.enumerators) {
        if (selectable_row(each.name, each.name == value) && each.name != value) {
            value = each.name;
            changed = true;
        }
        if (marking()) mark("choice/" + each.name);
    }
    ImGui::EndCombo();
    return changed;
}

} // namespace orrery::editor
