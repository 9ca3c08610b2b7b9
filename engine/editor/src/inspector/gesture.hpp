#pragma once

#include "document/document.hpp"

#include <imgui_internal.h>

namespace orrery::editor {

/// Makes all that one control changes while it is held, or typed in, one step of the history.
class Gesture {
public:
    /// Call it just before the edit that a control has asked for.
    void join(Document& document, std::string_view label) {
        const ImGuiID active = ImGui::GetActiveID();
        if (control_ != 0 && active != 0 && active != control_) finish(document);
        if (control_ != 0 || active == 0) return;
        control_ = active;
        document.begin(label);
    }

    /// Call it in each frame, after the edits.
    void update(Document& document) {
        if (control_ != 0 && (control_ != ImGui::GetActiveID() || !document.in_step())) finish(document);
    }

private:
    void finish(Document& document) {
        control_ = 0;
        document.end();
    }

    ImGuiID control_ = 0;
};

} // namespace orrery::editor
