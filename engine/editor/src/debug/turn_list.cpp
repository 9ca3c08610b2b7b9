#include "debug/turn_list.hpp"

#include "debug/debug_widgets.hpp"
#include "play/play_session.hpp"
#include "play/step_report.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace orrery::editor {
namespace {

/// `ahead` is for one that is yet to come again.
bool draw_turn(const TurnRecord& turn, bool current, bool ahead) {
    const bool threw = turn.outcome && turn.outcome->outcome == Turn::Outcome::Threw;
    const float left = ImGui::GetCursorPosX();
    const bool clicked = ImGui::Selectable("##turn", current, ImGuiSelectableFlags_AllowOverlap);
    if (marking()) mark(std::format("stepper/{}/{}", turn.commands ? "commands" : "turn", turn.system));
    tooltip(std::format("{}{} {}", turn.commands ? "The commands of " : "", turn.system, turn.summary));

    const WithStyle faded(ImGuiStyleVar_Alpha, ahead ? 0.55F : 1.0F);
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(left);
    if (threw)
        label(icon::error, color::error);
    else if (!turn.outcome)
        label(icon::play, color::warning);
    else if (turn.skipped())
        label(icon::minus, color::faint);
    else
        label(turn.commands ? icon::sync : icon::check, turn.commands ? color::violet : color::good);
    ImGui::SameLine(0, px(6));
    label(turn.system, turn.skipped() ? color::dim : color::text);
    ImGui::SameLine(0, px(8));
    // The icon says the rest.
    std::string_view summary = turn.commands ? "commands" : std::string_view(turn.summary);
    for (const std::string_view opening : {"skipped: ", "ran on ", "ran"})
        if (summary.starts_with(opening)) summary.remove_prefix(opening.size());
    elided_label(summary, threw ? color::error : current ? color::dim : color::faint);
    return clicked;
}

} // namespace

void TurnList::draw(PlaySession& play, const StepReport& report, const Moment& at) {
    const bool moved = std::exchange(shown_at_, at) != at;
    {
        const WithStyle small(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
        const auto skipped = std::ranges::count_if(report.turns, &TurnRecord::skipped);
        const std::string text = std::format("{} skipped###skipped", skipped);
        bold_label(std::format("Frame {}", report.frame));
        align_right(ImGui::CalcTextSize(text.c_str(), nullptr, true).x + px(24));
        const WithColor quiet(ImGuiCol_Text, color::dim);
        ImGui::Checkbox(text.c_str(), &with_skipped_);
        tooltip("Lists the systems that did not run too, each with its reason");
    }
    if (ImGui::BeginChild("turns")) {
        std::string_view phase;
        for (std::size_t i = 0; i < report.turns.size(); ++i) {
            const TurnRecord& turn = report.turns[i];
            const bool current = at.turn == i;
            if (turn.skipped() && !with_skipped_ && !current) continue;
            if (std::exchange(phase, turn.phase) != turn.phase) {
                const WithFont small(Face::Regular, 13);
                heading(turn.phase);
            }
            const WithId id(static_cast<int>(i));
            if (draw_turn(turn, current, at.turn && i > *at.turn) && Moment{report.frame, i} != at)
                play.go_to({report.frame, i});
            // A turn that was clicked stays under the mouse.
            if (current && moved && !ImGui::IsWindowHovered()) ImGui::SetScrollHereY(0.75F);
        }
    }
    ImGui::EndChild();
}

} // namespace orrery::editor
