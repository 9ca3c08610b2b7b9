#include "inspector/json_dialog.hpp"

#include "editing/components.hpp"
#include "widgets/widgets.hpp"

#include <imgui_stdlib.h>

#include <utility>

namespace orrery::editor {

void JsonDialog::open(Context& context, Handle handle, std::string_view key) {
    key_ = key;
    text_ = component_text(context, handle, key);
    error_.clear();
    opens_ = true;
}

void JsonDialog::draw(Context& context, Handle handle) {
    constexpr const char* title = "Edit as JSON";
    if (std::exchange(opens_, false)) ImGui::OpenPopup(title);
    if (!ImGui::IsPopupOpen(title)) return;
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Appearing, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize)) return;
    label(context.label_of(handle) + ", " + key_, color::dim);
    {
        const WithFont mono(Face::Mono);
        ImGui::InputTextMultiline("##json", &text_, {px(520), px(340)});
        mark("json/text");
    }
    if (!error_.empty()) banner(icon::error, error_, color::error);
    if (text_button("json/apply", "Apply", true, px(90))) {
        const Outcome outcome = set_component_text(context, handle, key_, text_);
        error_ = outcome.error_or("");
        if (outcome) ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    // In the text, Escape first takes back the typing.
    if (text_button("json/cancel", "Cancel", false, px(90)) ||
        (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !ImGui::GetIO().WantTextInput))
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace orrery::editor
