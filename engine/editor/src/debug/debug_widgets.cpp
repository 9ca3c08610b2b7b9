#include "debug/debug_widgets.hpp"

#include "context.hpp"
#include "play/play_session.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/history.hpp>

#include <format>

namespace orrery::editor {

bool show_busy(Context& context) {
    const PlaySession& play = context.play();
    if (!play.busy()) return false;
    empty_state(icon::clock, std::format("The game has been busy for {:.0f} s", play.busy_seconds()),
                "It is in a long frame or a long rewind. You can still save your work, and stop it with F8.");
    return true;
}

std::string duration_text(double seconds) {
    for (const char* const unit : {"ns", "µs", "ms"}) {
        if (seconds * 1e9 < 999.5) return std::format("{:.3g} {}", seconds * 1e9, unit);
        seconds /= 1000;
    }
    return std::format("{:.1f} s", seconds * 1e9);
}

std::string names_text(std::span<const std::string> names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + reflect::printable(component_key(name));
    return text;
}

void begin_heading_row() {
    // Not a row of headers to ImGui, which would leave its texts out of the columns' widths.
    ImGui::TableNextRow();
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ImGui::GetColorU32(ImGuiCol_TableHeaderBg));
}

void heading_cell(std::string_view text, ImU32 tint) {
    ImGui::TableNextColumn();
    bold_label(text, tint);
}

void right_label(std::string_view text, ImU32 tint) {
    if (text.empty()) return;
    const float spare = ImGui::GetContentRegionAvail().x - text_width(text);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, spare));
    label(text, tint);
}

void entity_cell(Context& context, Entity entity, std::string_view text) {
    ImGui::TableNextColumn();
    const Handle handle = context.app().world().alive(entity) ? context.handle_of(entity) : Handle();
    const WithId id(static_cast<int>(entity.index()));
    if (selectable_row(text, handle && context.selection().contains(handle),
                       ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowOverlap |
                           ImGuiSelectableFlags_AllowDoubleClick)) {
        if (ImGui::GetIO().KeyCtrl)
            context.selection().toggle(handle);
        else
            context.selection().set(handle);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) context.wants_framing = true;
    }
}

} // namespace orrery::editor
