#include "shell/shell.hpp"

#include "context.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"
#include "shell/controls_help.hpp"
#include "shell/docks.hpp"
#include "shell/prompts.hpp"
#include "widgets/widgets.hpp"

#include <imgui_internal.h>

namespace orrery::editor {

Shell::Shell(Context& context, Preferences& preferences)
    : context_(context),
      preferences_(preferences),
      flow_(context),
      viewport_(preferences.viewport, preferences.cameras),
      panes_(context) {}

std::string Shell::title() const {
    return name_of(context_.document()) + (context_.document().modified() ? "*" : "") + " - Orrery";
}

void Shell::ask_to_quit() {
    soon([this] { flow_.quit(); });
}

void Shell::soon(std::function<void()> action) {
    if (ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();
    due_.emplace_back(ImGui::GetFrameCount() + 2, std::move(action));
}

void Shell::follow_document() {
    while (!due_.empty() && due_.front().first <= ImGui::GetFrameCount()) {
        const std::function<void()> action = std::move(due_.front().second);
        due_.erase(due_.begin());
        action();
    }
    if (!due_.empty()) keep_drawing();
    if (!context_.wants_open.empty()) flow_.open(std::exchange(context_.wants_open, {}));

    std::error_code ignored;
    const std::filesystem::path& file = context_.document().file();
    if (file != noted_file_ && std::filesystem::exists(file, ignored)) preferences_.note_recent(noted_file_ = file);
    const bool starts = context_.has_game() && !was_running_;
    was_running_ = context_.has_game();
    if (starts || context_.wants_framing) preferences_.layout.show(Pane::Viewport);
}

// Only two panes show anything of a step within a frame. Once a game is enough: after that the user has chosen.
void Shell::follow_steps() {
    const PlaySession& play = context_.play();
    const Playthrough* const game = play.playthrough();
    if (!game || !game->at().turn || std::exchange(stepped_game_, play.serial()) == play.serial()) return;
    if (!preferences_.layout.is_seen(Pane::Pipeline)) preferences_.layout.show(Pane::Stepper);
}

// A pane reads whatever a game or a file holds. If that makes it throw, the others and the user's work go on.
void Shell::guarded(const std::function<void()>& draw) {
    ImGuiErrorRecoveryState state;
    ImGui::ErrorRecoveryStoreState(&state);
    try {
        draw();
    } catch (const std::exception& error) {
        ImGui::ErrorRecoveryTryToRecoverState(&state);
        banner(icon::error, error.what(), color::error);
        mark("pane/failed");
    }
}

void Shell::top_middle(float height) {
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    // Not centred by its width, which changes: the buttons must stay under the mouse.
    const float left = std::max(menus_end_ + px(16), whole.x / 2 - px(100));
    ImGui::SetNextWindowPos({std::floor(left), std::floor((height - ImGui::GetFrameHeight() - px(4)) / 2)});
    {
        const WithStyle snug(ImGuiStyleVar_WindowPadding, ImVec2(px(4), px(2)));
        const WithStyle borderless(ImGuiStyleVar_WindowBorderSize, 0.F);
        const WithStyle small(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
        ImGui::Begin("play", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoFocusOnAppearing);
    }
    guarded([&] { panes_.draw_play_controls(); });
    ImGui::End();
}

void Shell::draw() {
    follow_document();
    follow_steps();
    viewport_.update(context_);
    // What was restored may be in space, where the file's scene was empty.
    const bool recovering = flow_.question() == FileFlow::Question::Recover;
    if (std::exchange(was_recovering_, recovering) && !recovering) viewport_.look_afresh();

    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(whole);
    {
        const WithStyle square(ImGuiStyleVar_WindowRounding, 0.F), borderless(ImGuiStyleVar_WindowBorderSize, 0.F);
        const WithStyle unpadded(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
        const WithStyle tall_menus(ImGuiStyleVar_FramePadding, ImVec2(px(8), px(11)));
        ImGui::Begin("editor", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus |
                         ImGuiWindowFlags_NoScrollWithMouse);
    }
    const float top = ImGui::GetCursorScreenPos().y, edge = px(Layout::gap), status = px(26);
    menu_bar();
    shortcuts();
    if (flow_.question() == FileFlow::Question::None) panes_.update();

    draw_docks(preferences_.layout, {{edge, top}, {whole.x - edge, whole.y - status}}, [&](Pane pane) {
        guarded([&] { pane == Pane::Viewport ? viewport_.draw(context_) : panes_.draw(pane); });
    });
    ImGui::SetCursorScreenPos({px(10), whole.y - status + px(6)});
    status_bar_.draw(context_, preferences_.layout);

    draw_prompt(flow_, context_.document());
    file_dialog_.draw(flow_, context_.document());
    draw_controls_help(help_open_);
    ImGui::End();
    top_middle(top);

    // ImGui does so itself only where the keys steer its own cursor, and here they are the viewport's and the game's.
    const ImVector<ImGuiPopupData>& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !popups.empty() &&
        popups.back().Window != ImGui::GetTopMostPopupModal())
        ImGui::ClosePopupToLevel(popups.Size - 1, true);
}

} // namespace orrery::editor
