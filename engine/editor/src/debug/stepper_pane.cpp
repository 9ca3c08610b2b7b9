#include "debug/stepper_pane.hpp"

#include "context.hpp"
#include "debug/debug_widgets.hpp"
#include "debug/play_controls.hpp"
#include "editing/words.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace orrery::editor {
namespace {

void draw_step_buttons(Context& context) {
    struct Button {
        const char* name;
        const char* icon;
        const char* text;
        const char* tip;
        const char* keys;
        Stride stride;
    };
    constexpr Button buttons[] = {
        {"stepper/frame", icon::step_frame, "Frame", "Runs to the end of the frame", "F9", Stride::Frame},
        {"stepper/system", icon::step_system, "System", "Runs the next system", "F10", Stride::System},
        {"stepper/change", icon::arrow, "Change", "Runs to the next system that changes a component", "Shift+F10",
         Stride::Change},
        {"stepper/call", icon::step_call, "Call", "Runs to the next call of a system on a table", "F11", Stride::Call},
    };
    {
        const WithDisabled disabled(!can_step_back(context));
        if (text_button("stepper/back", with_icon(icon::step_back, "Back"))) step_back(context);
        tooltip("Goes back a frame", "Shift+F9");
    }
    const WithDisabled busy(context.play().busy());
    for (const Button& button : buttons) {
        ImGui::SameLine(0, px(4));
        if (text_button(button.name, with_icon(button.icon, button.text))) step_game(context, button.stride);
        tooltip(button.tip, button.keys);
    }
}

std::string command_text(const World& world, const QueuedCommand& command) {
    const std::string entity = command.entity ? entity_label(world, command.entity) : "a new entity";
    const std::string components = names_text(command.components);
    switch (command.kind) {
    case QueuedCommand::Kind::Spawn: return "Spawn " + (components.empty() ? entity : components);
    case QueuedCommand::Kind::Despawn: return "Despawn " + entity;
    case QueuedCommand::Kind::Add: return std::format("Add {} to {}", components, entity);
    case QueuedCommand::Kind::Set: return std::format("Set {} of {}", components, entity);
    case QueuedCommand::Kind::Remove: return std::format("Remove {} from {}", components, entity);
    case QueuedCommand::Kind::Call: break;
    }
    return "Call a function";
}

void draw_waiting(Context& context, std::span<const QueuedCommand> commands) {
    bold_label(counted_text(commands.size(), "command waits", "commands wait"));
    if (marking()) mark(std::format("stepper/waiting/{}", commands.size()));
    tooltip("They are applied in this order at the next sync point");
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings;
    if (!ImGui::BeginTable("commands", 2, flags)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    for_rows_in_sight(commands.size(), [&](std::size_t row) {
        const QueuedCommand& command = commands[row];
        const std::string text = command_text(context.app().world(), command);
        const WithId id(static_cast<int>(row));
        ImGui::TableNextRow();
        entity_cell(context, command.entity, text);
        tooltip(text);
        ImGui::TableNextColumn();
        label(command.system, color::faint);
    });
    ImGui::EndTable();
}

void draw_step_title(const Moment& at, const StepReport& report) {
    const TurnRecord* const turn = at.turn ? &report.turns[*at.turn] : nullptr;
    bold_label(!turn ? "End of the frame" : turn->commands ? "The commands of " + turn->system : turn->system);
    if (!turn) return;
    if (marking()) mark("stepper/at/" + turn->system);
    ImGui::SameLine(0, px(10));
    badge(turn->phase, color::accent);
    ImGui::SameLine(0, px(10));
    elided_label(at.call ? std::format("table call {}", *at.call + 1) : turn->summary, color::dim);
}

} // namespace

void StepperPane::draw(Context& context) {
    const PlaySession& play = context.play();
    draw_step_buttons(context);
    toolbar_gap();
    draw_slider(context);
    if (show_busy(context)) return;
    const Playthrough* const game = play.playthrough();
    if (!game)
        return empty_state(icon::step_system, "Watch a frame run",
                           "Step by a frame, a system or a table call to see what each changes. Or play, and drag "
                           "the slider back to any frame.");
    if (!game->trouble().empty()) {
        banner(icon::error, game->trouble(), color::error);
        mark("stepper/trouble");
    }
    if (game->waiting_edits() != 0)
        banner(icon::clock, "Your changes to the game take effect when this frame ends.", color::warning);
    if (play.running()) return empty_state(icon::play, "Playing", "Step, or drag the slider, to pause.");

    if (const StepReport* const report = game->report()) return draw_step(context, *game, *report);
    const std::uint64_t frame = game->at().frame;
    empty_state(icon::pause, frame == 0 ? "Before the first frame" : std::format("After frame {}", frame),
                frame < game->last() ? "A step goes into the next frame as it was played, with the same input."
                                     : "Step into the next frame, or go back to step through one that was played.");
}

void StepperPane::draw_step(Context& context, const Playthrough& game, const StepReport& report) {
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_Resizable | ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings;
    const Moment at = game.at();
    const float height = std::max(1.0F, ImGui::GetContentRegionAvail().y - 2 * ImGui::GetStyle().CellPadding.y);
    if (!ImGui::BeginTable("parts", 3, flags)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(280));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn(
        "", ImGuiTableColumnFlags_WidthFixed | (report.waiting.empty() ? ImGuiTableColumnFlags_Disabled : 0), px(230));
    const auto part = [height](const char* name, const auto& draw) {
        if (!ImGui::TableNextColumn()) return;
        if (ImGui::BeginChild(name, {0, height})) draw();
        ImGui::EndChild();
    };
    part("turns", [&] { turns_.draw(context.play(), report, at); });
    part("values", [&] {
        draw_step_title(at, report);
        if (!report.sheets.empty()) return sheets_.draw(context, report.sheets, context.play().revision());
        if (at.turn && report.turns[*at.turn].skipped())
            empty_state(icon::minus, "It did not run");
        else if (report.compared)
            empty_state(icon::check, "It changed no component");
        else if (at.turn)
            empty_state(icon::info, "Its values were not compared", "Go back, and step by a system to see them.");
        else
            empty_state(icon::history, "The frame is over", "Click a turn to go back to it, or step into the next.");
    });
    part("waiting", [&] { draw_waiting(context, report.waiting); });
    ImGui::EndTable();
}

void StepperPane::draw_slider(Context& context) {
    PlaySession& play = context.play();
    if (const Playthrough* const game = play.playthrough()) {
        present_ = game->at().frame;
        first_ = game->first();
        last_ = std::max(game->last(), present_);
    } else if (!play.active()) {
        first_ = last_ = present_ = 0;
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(px(60), ImGui::GetContentRegionAvail().x - px(130)), ImGui::GetFrameHeight());
    const float left = corner.x + px(8), length = size.x - px(16), middle = std::floor(corner.y + size.y / 2);
    const auto frames = static_cast<double>(last_ - first_);
    const WithDisabled idle(last_ == first_);

    ImGui::InvisibleButton("time", size);
    mark("stepper/time");
    const double pointed = std::clamp((ImGui::GetIO().MousePos.x - left) / length, 0.0F, 1.0F);
    const std::uint64_t under_mouse = first_ + static_cast<std::uint64_t>(std::lround(pointed * frames));
    if (!ImGui::IsItemActive())
        held_.reset();
    else if (std::exchange(held_, under_mouse) != under_mouse)
        play.go_to({under_mouse});
    if (!held_ && last_ != first_) tooltip(std::format("Go to frame {}", under_mouse));

    const std::uint64_t shown = std::max(held_.value_or(present_), first_);
    const float x =
        left + (frames == 0 ? 0 : length * static_cast<float>(static_cast<double>(shown - first_) / frames));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({left, middle - px(2)}, {left + length, middle + px(2)}, ImGui::GetColorU32(color::hovered),
                       px(2));
    list.AddRectFilled({left, middle - px(2)}, {x, middle + px(2)}, ImGui::GetColorU32(color::accent), px(2));
    list.AddCircleFilled({x, middle}, px(held_ || ImGui::IsItemHovered() ? 7 : 6), ImGui::GetColorU32(color::text));
    ImGui::SameLine();
    label(std::format("Frame {} of {}", shown, last_), color::dim);
}

} // namespace orrery::editor
