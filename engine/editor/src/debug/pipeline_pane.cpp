#include "debug/pipeline_pane.hpp"

#include "context.hpp"
#include "debug/debug_widgets.hpp"
#include "debug/system_tip.hpp"
#include "editing/words.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"
#include "viewport/preview_picture.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>
#include <format>
#include <ranges>

namespace orrery::editor {
namespace {

constexpr double seconds_between_listings = 0.25;

enum PipelineColumn { SystemColumn, MatchesColumn, TimeColumn, WritesColumn, ReadsColumn, TurnColumn, PipelineColumns };

/// Components, and then in another colour resources and events.
void draw_uses(std::span<const std::string> components, std::span<const std::string> resources,
               std::span<const std::string> events, ImU32 tint) {
    std::vector<std::string> others(std::from_range, resources);
    others.append_range(events);
    if (!components.empty()) elided_label(names_text(components), tint);
    if (others.empty()) return;
    if (!components.empty()) ImGui::SameLine(0, px(8));
    if (ImGui::GetContentRegionAvail().x > px(16)) elided_label(names_text(others), color::dim);
}

void draw_last_turn(const Playthrough* game, const std::string& system) {
    const StepReport* const report = game ? game->report() : nullptr;
    if (!report) return;
    const std::size_t past = game->at().turn ? *game->at().turn + 1 : report->turns.size();
    for (const TurnRecord& turn : std::span(report->turns).first(past) | std::views::reverse) {
        if (turn.commands || turn.system != system) continue;
        if (!turn.outcome) return label("under way", color::warning);
        const bool threw = turn.outcome->outcome == Turn::Outcome::Threw;
        return elided_label(turn.summary, threw ? color::error : turn.skipped() ? color::faint : color::good);
    }
}

void draw_sync_point(const PipelineStep& step) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(20));
    label(with_icon(icon::sync, "Sync point"), color::faint);
    ImGui::TableSetColumnIndex(WritesColumn);
    elided_label(step.reason, color::faint);
}

} // namespace

void PipelinePane::draw(Context& context) {
    if (show_busy(context)) return;
    refresh(context);
    draw_top_line();
    const FrameTimes::Frame& frame = times_.last_frame();
    const float room = ImGui::GetContentRegionAvail().y;
    if (frame.spans.empty()) return draw_table(context, room);

    const float strip = timeline_.height_for(frame, room * 0.4F);
    draw_table(context, room - strip - ImGui::GetStyle().ItemSpacing.y);
    if (std::string clicked = timeline_.draw(frame, chosen_, strip); !clicked.empty()) {
        chosen_ = std::move(clicked);
        reveal_ = true;
    }
}

void PipelinePane::refresh(Context& context) {
    const Playthrough* const game = context.play().playthrough();
    const bool same_app = std::exchange(generation_, context.app_generation()) == context.app_generation();
    const std::string halted_in = game && game->at().turn ? game->report()->turns[*game->at().turn].system : "";
    if (std::exchange(halted_in_, halted_in) != halted_in) reveal_ = !(chosen_ = halted_in).empty();
    if (!same_app) timeline_ = {};
    if (same_app && context.play().running() && ImGui::GetTime() < next_refresh_) return;
    next_refresh_ = ImGui::GetTime() + seconds_between_listings;

    steps_.clear();
    try {
        steps_ = context.app().world().pipeline();
        fault_.clear();
    } catch (const Error& error) {
        fault_ = error.what();
    }
    if (!game) std::erase_if(steps_, [](const PipelineStep& step) { return step.system.name == editor_view_system; });
    times_ = game ? game->times() : FrameTimes();
    longest_ = 0;
    for (const PipelineStep& step : steps_)
        if (const FrameTimes::Average* const time = times_.average(step.system.name))
            longest_ = std::max(longest_, time->seconds);
}

void PipelinePane::draw_top_line() {
    search_box("pipeline/search", filter_, "Find a system or a component", px(260));
    ImGui::SameLine(0, px(12));
    const auto systems = std::ranges::count(steps_, PipelineStep::Kind::System, &PipelineStep::kind);
    std::string text = counted_text(static_cast<std::size_t>(systems), "system", "systems");
    if (times_.last_frame().spans.empty())
        text += ". Play to see their times and threads.";
    else
        text += std::format(", {} a frame. The timeline is of frame {}.", duration_text(times_.average_frame()),
                            times_.last_frame().number);
    elided_label(text, color::dim);
    if (!fault_.empty()) banner(icon::error, fault_, color::error);
}

bool PipelinePane::passes(const SystemInfo& system) const {
    return filter_.empty() ||
           matches_search(std::format("{} {} {}", system.name, names_text(system.reads), names_text(system.writes)),
                          filter_);
}

void PipelinePane::draw_table(Context& context, float height) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_Resizable |
                                      ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings;
    const Playthrough* const game = context.play().playthrough();
    const WithStyle tight(ImGuiStyleVar_CellPadding, ImVec2(px(6), px(2)));
    if (!ImGui::BeginTable("pipeline", PipelineColumns, flags, {0, std::max(height, 1.0F)})) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(200));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(84));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(76));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch |
                                    (game && game->report() ? 0 : ImGuiTableColumnFlags_Disabled));
    begin_heading_row();
    for (const char* const title : {"System", "Matches", "Time", "Writes", "Reads", "This frame"})
        heading_cell(title, color::dim);

    const auto same_phase = [](const PipelineStep& a, const PipelineStep& b) { return a.phase == b.phase; };
    const auto is_system = [](const PipelineStep& step) { return step.kind == PipelineStep::Kind::System; };
    const auto wanted = [&](const PipelineStep& step) { return is_system(step) && passes(step.system); };
    for (const auto phase : std::views::chunk_by(steps_, same_phase)) {
        if (std::ranges::none_of(phase, wanted) || !draw_phase(phase)) continue;
        for (const PipelineStep& step : phase) {
            if (wanted(step)) draw_system(context, step.system);
            if (!is_system(step) && filter_.empty()) draw_sync_point(step);
        }
    }
    reveal_ = false;
    ImGui::EndTable();
}

bool PipelinePane::draw_phase(std::span<const PipelineStep> steps) {
    const std::string& name = steps.front().phase;
    double seconds = 0;
    for (const PipelineStep& step : steps) {
        if (const FrameTimes::Average* const time = times_.average(step.system.name)) seconds += time->seconds;
        if (reveal_ && step.system.name == chosen_) folded_.erase(name);
    }
    const bool open = !folded_.contains(name) || !filter_.empty();
    ImGui::TableNextRow();
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, color::faded(color::raised, 0.6F));
    ImGui::TableNextColumn();
    {
        const WithFont bold(Face::Bold);
        if (selectable_row(with_icon(open ? icon::down : icon::right, name), false,
                           ImGuiSelectableFlags_SpanAllColumns))
            if (folded_.erase(name) == 0) folded_.insert(name);
    }
    ImGui::TableSetColumnIndex(TimeColumn);
    if (seconds > 0) right_label(duration_text(seconds), color::dim);
    return open;
}

void PipelinePane::draw_system(Context& context, const SystemInfo& system) {
    PlaySession& play = context.play();
    const Playthrough* const game = play.playthrough();
    const WithId id(system.name);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (system.name == halted_in_)
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, color::faded(color::warning, 0.2F));
    const float left = ImGui::GetCursorPosX();
    if (ImGui::Selectable("##system", system.name == chosen_ && system.name != halted_in_,
                          ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowOverlap))
        chosen_ = system.name;
    if (marking()) mark("pipeline/system/" + system.name);
    if (reveal_ && system.name == chosen_ && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
    const bool pointed = ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip);
    if (ImGui::BeginPopupContextItem("menu")) {
        chosen_ = system.name;
        if (menu_item(icon::step_system, "Step to This System") && (play.active() || context.start_playing(true)))
            play.step_to(system.name);
        ImGui::EndPopup();
    }

    // A switch that waits for the end of the frame shows what it will be.
    const bool settled = game && game->waiting_edits() == 0 && game->app().world().alive(system.entity);
    bool enabled =
        settled ? game->app().world().enabled(system.entity) : play.switched(system.name).value_or(system.enabled);
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(left + px(20));
    {
        const WithStyle small(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
        if (ImGui::Checkbox("##enabled", &enabled)) play.enable(system.name, enabled);
    }
    if (marking()) mark("pipeline/switch/" + system.name);
    tooltip("Whether it runs in games that are played here. Nothing is saved.");
    ImGui::SameLine(0, px(7));
    label(system.name, enabled ? color::text : color::faint);
    if (pointed && ImGui::TableGetHoveredColumn() == SystemColumn && ImGui::BeginTooltip()) {
        draw_system_tip(context, system);
        ImGui::EndTooltip();
    }

    ImGui::TableNextColumn();
    if (system.form == SystemForm::PerEntity || system.form == SystemForm::PerTable) {
        right_label(counted_text(system.rows, "row", "rows"), system.rows == 0 ? color::faint : color::text);
        tooltip("In " + counted_text(system.tables, "table", "tables"));
    } else {
        right_label(system.form == SystemForm::WholeWorld ? "whole world" : "per frame", color::faint);
    }
    ImGui::TableNextColumn();
    draw_time(system.name);
    if (ImGui::TableNextColumn()) draw_uses(system.writes, system.resource_writes, system.publishes, color::changed);
    if (ImGui::TableNextColumn()) draw_uses(system.reads, system.resource_reads, system.receives, color::teal);
    if (ImGui::TableNextColumn()) draw_last_turn(game, system.name);
}

void PipelinePane::draw_time(const std::string& system) {
    const FrameTimes::Average* const time = times_.average(system);
    if (!time || time->seconds < 1e-9) return;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float bar = ImGui::GetContentRegionAvail().x * static_cast<float>(time->seconds / longest_);
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(bar, ImGui::GetFontSize()),
                                              color::faded(color::accent, 0.28F), px(2));
    right_label((time->fused ? "~" : "") + duration_text(time->seconds), color::text);
    tooltip(time->fused ? "An equal share of the time of the systems that it was fused with"
                        : "In a frame, on all threads together: a running average");
}

} // namespace orrery::editor
