#include "debug/last_writer_menu.hpp"

#include "context.hpp"
#include "play/last_writer.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"
#include "widgets/widgets.hpp"

#include <format>

namespace orrery::editor {
namespace {

/// How far back it looks unasked.
constexpr std::uint64_t frames_traced_at_once = 300;

} // namespace

void last_writer_menu(Context& context, const FieldPlace& field) {
    PlaySession& play = context.play();
    const Playthrough* const game = play.playthrough();
    if (!game) return;
    heading("Last written");
    const std::optional<EntityHistory> history = play.running() ? std::nullopt : game->history_of(field.entity);
    if (!history) {
        if (ImGui::IsWindowAppearing()) play.trace(field.entity, frames_traced_at_once);
        return label(play.has_work() ? "Looking…" : "Not known", color::dim);
    }

    const LastWriter writer =
        find_last_writer(*history, field.component, field.path.substr(0, field.path.find_first_of(".[")));
    label(writer.summary);
    if (marking()) mark("last_writer/" + writer.summary);
    for (const std::string& detail : writer.details) label(detail, color::dim);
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
