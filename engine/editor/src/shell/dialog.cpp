#include "shell/dialog.hpp"

#include "widgets/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace orrery::editor {

Dialog::Dialog(const char* name, bool wanted, float width) {
    if (wanted && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(whole * ImVec2(0.5F, 0.45F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(px(width), whole.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(18), px(16)));
    open_ = ImGui::BeginPopupModal(name, nullptr,
                                   ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open_ || wanted) return;
    ImGui::CloseCurrentPopup();
    ImGui::GetCurrentWindow()->Hidden = true;
    ImGui::EndPopup();
    open_ = false;
}

Dialog::~Dialog() {
    if (open_) ImGui::EndPopup();
}

void Dialog::title(std::string_view text) const {
    const WithFont large(Face::Bold, 18);
    wrapped_label(text);
    ImGui::Spacing();
}

std::optional<int> Dialog::buttons(std::initializer_list<Button> row) const {
    const auto width_of = [](const Button& button) { return std::max(px(88), text_width(button.text) + px(24)); };
    float width = 0;
    for (const Button& button : row) width += width_of(button) + ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({0, px(6)});
    ImGui::Dummy({0, 0});
    align_right(width - ImGui::GetStyle().ItemSpacing.x);

    std::optional<int> pressed;
    const WithStyle tall(ImGuiStyleVar_FramePadding, ImVec2(0, px(6)));
    // The key that opened it must not answer it too.
    const auto key = [](ImGuiKey which) { return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(which, false); };
    for (int place = 0; const Button& button : row) {
        if (place != 0) ImGui::SameLine();
        const WithDisabled disabled(!button.enabled);
        const bool by_key = (place == 0 && (key(ImGuiKey_Enter) || key(ImGuiKey_KeypadEnter))) ||
                            ((button.text == "Cancel" || button.text == "Close") && key(ImGuiKey_Escape));
        const std::string name = "dialog/" + std::string(button.text);
        if (text_button(name.c_str(), button.text, place == 0, width_of(button)) || (by_key && button.enabled))
            pressed = place;
        ++place;
    }
    return pressed;
}

} // namespace orrery::editor
