#include "debug/last_writer_menu.hpp"

#include "context.hpp"
#include "play/last_writer.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>

namespace orrery::editor {
namespace {

/// How far back it looks unasked.
constexpr std::uint64_t frames_traced_at_once = 300;

/// The answer comes after the menu has found its place, and may make it reach past the window's edge.
void keep_menu_in_sight() {
    const ImVec2 at = ImGui::GetWindowPos(), furthest = ImGui::GetIO().DisplaySize - ImGui::GetWindowSize();
    if (at.x > furthest.x || at.y > furthest.y)
        ImGui::SetWindowPos({std::max(0.0F, std::min(at.x, furthest.x)), std::max(0.0F, std::min(at.y, furthest.y))});
}

} // namespace

void last_writer_menu(Context& context, const FieldPlace& field) {
    PlaySession& play = context.play();
    const Playthrough* const game = play.playthrough();
    if (!game) return;
    keep_menu_in_sight();
    heading("Last written");
    const std::optional<EntityHistory> history = play.running() ? std::nullopt : game->history_of(field.entity);
    if (!history) {
        if (ImGui::IsWindowAppearing()) play.trace(field.entity, frames_traced_at_once);
        return label(play.has_work() ? "Looking…" : "Not known", color::dim);
    }

    const LastWriter writer =
        find_last_writer(*history, field.component, field.path.substr(0, field.path.find_first_of(".[")));
    ImGui::PushTextWrapPos(px(420));
    label(writer.summary);
    if (marking()) mark("last_writer/" + writer.summary);
    for (const std::string& detail : writer.details) label(detail, color::dim);
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    if (!writer.system.empty() && writer.frame > game->first() && menu_item(icon::history, "Go to That Moment")) {
        play.go_to({writer.frame - 1});
        play.step_to(writer.system);
    }
    if (!writer.found && game->traced_from() > game->first()) {
        ImGui::PushItemFlag(ImGuiItemFlags_AutoClosePopups, false);
        if (menu_item(icon::search, "Look Further Back")) play.trace(field.entity, UINT64_MAX);
        ImGui::PopItemFlag();
    }
}

} // namespace orrery::editor
