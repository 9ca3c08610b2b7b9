// ImGui's pairs of push and pop, as objects.
#pragma once

#include "widgets/theme.hpp"

#include <imgui.h>

#include <string_view>

namespace orrery::editor {

/// Calls `End` when it goes.
template <void (*End)()>
struct Scope {
    Scope() = default;
    Scope(const Scope&) = delete;
    ~Scope() { End(); }
};

/// Keeps the ids of the items within it apart from their like elsewhere.
struct WithId : Scope<ImGui::PopID> {
    explicit WithId(int number) { ImGui::PushID(number); }
    /// Any text will do: ImGui gets only its hash, so `###` means nothing.
    explicit WithId(std::string_view text) { ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text))); }
};

struct WithDisabled : Scope<ImGui::EndDisabled> {
    explicit WithDisabled(bool disabled = true) { ImGui::BeginDisabled(disabled); }
};

struct WithFont : Scope<ImGui::PopFont> {
    /// A size of 0 keeps the current one. The usual one is 15, whatever the display's scale.
    explicit WithFont(Face face, float size = 0) { ImGui::PushFont(font_of(face), size); }
};

struct WithColor {
    WithColor(ImGuiCol part, ImU32 color) { ImGui::PushStyleColor(part, color); }
    WithColor(const WithColor&) = delete;
    ~WithColor() { ImGui::PopStyleColor(); }
};

struct WithStyle {
    WithStyle(ImGuiStyleVar variable, float value) { ImGui::PushStyleVar(variable, value); }
    WithStyle(ImGuiStyleVar variable, ImVec2 value) { ImGui::PushStyleVar(variable, value); }
    WithStyle(const WithStyle&) = delete;
    ~WithStyle() { ImGui::PopStyleVar(); }
};

} // namespace orrery::editor
