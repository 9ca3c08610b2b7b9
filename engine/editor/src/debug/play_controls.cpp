#include "debug/play_controls.hpp"

#include "context.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/audio.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <format>
#include <utility>

namespace orrery::editor {
namespace {

struct PlayAction {
    const char* name;
    const char* icon;
    const char* title;
    const char* keys;
    ImGuiKeyChord chord;
    bool repeats;
    bool (*allowed)(Context&);
    void (*act)(Context&);
};

bool is_active(Context& context) {
    return context.play().active();
}

bool is_not_busy(Context& context) {
    return !context.play().busy();
}

void play_or_resume(Context& context) {
    if (context.play().active())
        context.play().resume();
    else
        context.start_playing();
}

void toggle_pause(Context& context) {
    if (context.play().running())
        context.play().pause();
    else
        context.play().resume();
}

template <Stride stride>
void step_by(Context& context) {
    step_game(context, stride);
}

constexpr PlayAction play_actions[] = {
    {"play", icon::play, "Play", "F5", ImGuiKey_F5, false, [](Context&) { return true; }, play_or_resume},
    {"pause", icon::pause, "Pause", "F7", ImGuiKey_F7, false, is_active, toggle_pause},
    {"stop", icon::stop, "Stop", "F8", ImGuiKey_F8, false, is_active, [](Context& context) { context.play().stop(); }},
    {"step_back", icon::step_back, "Back a Frame", "Shift+F9", ImGuiMod_Shift | ImGuiKey_F9, true, can_step_back,
     step_back},
    {"step_frame", icon::step_frame, "Step a Frame", "F9", ImGuiKey_F9, true, is_not_busy, step_by<Stride::Frame>},
    {"step_system", icon::step_system, "Step a System", "F10", ImGuiKey_F10, true, is_not_busy,
     step_by<Stride::System>},
    {"step_change", icon::arrow, "Step to the Next Change", "Shift+F10", ImGuiMod_Shift | ImGuiKey_F10, true,
     is_not_busy, step_by<Stride::Change>},
    {"step_call", icon::step_call, "Step a Table Call", "F11", ImGuiKey_F11, true, is_not_busy, step_by<Stride::Call>},
};
constexpr const PlayAction* play_action = play_actions;
constexpr const PlayAction* pause_action = play_actions + 1;
constexpr const PlayAction* stop_action = play_actions + 2;

void draw_play_state(const PlaySession& play) {
    ImGui::AlignTextToFramePadding();
    if (!play.active()) return label("Editing", color::dim);
    const Playthrough* const game = play.playthrough();
    if (!game) {
        label(with_icon(icon::clock, std::format("Busy for {:.0f} s", play.busy_seconds())), color::warning);
        mark("play/busy");
        return tooltip("The game is in a long frame or a long rewind. You can still save, and stop it.");
    }
    const Moment at = game->at();
    const bool troubled = !game->trouble().empty();
    const std::string where = std::format("{} {}", at.turn ? "In frame" : "Frame", at.frame);
    label(troubled ? with_icon(icon::warning, where) : where, troubled         ? color::error
                                                              : play.running() ? color::good
                                                                               : color::warning);
    if (marking()) {
        mark(play.running() ? "play/running" : "play/paused");
        mark(std::format("play/{}/{}", at.turn ? "inside" : "after", at.frame));
    }
    tooltip(game->trouble());
}

} // namespace

PlayControls::PlayControls() = default;
PlayControls::~PlayControls() = default;

void PlayControls::update(Context& context) {
    sound(context);
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    for (const PlayAction& action : play_actions) {
        const ImGuiInputFlags flags = ImGuiInputFlags_RouteAlways | (action.repeats ? ImGuiInputFlags_Repeat : 0);
        if (!ImGui::Shortcut(action.chord, flags) || !action.allowed(context)) continue;
        // A value that is being typed or dragged belongs to the world in which that began.
        if (ImGui::IsAnyItemActive() && (!context.has_game() || &action == stop_action)) {
            ImGui::ClearActiveID();
            waiting_ = action.act;
            due_ = ImGui::GetFrameCount() + 2;
        } else {
            action.act(context);
        }
    }
    if (!waiting_) return;
    keep_drawing();
    if (ImGui::GetFrameCount() >= due_) std::exchange(waiting_, nullptr)(context);
}

void PlayControls::sound(Context& context) {
    const PlaySession& play = context.play();
    if (!play.running() || !play.app()) {
        if (speakers_ && std::exchange(heard_revision_, 0) != 0) speakers_->play({});
        return;
    }
    const auto* const sounds = play.app()->world().try_resource<const SoundPacket>();
    if (!sounds || std::exchange(heard_revision_, play.revision()) == play.revision()) return;
    if (!speakers_) speakers_ = std::make_unique<Speakers>();
    speakers_->play(*sounds);
}

void PlayControls::draw(Context& context) {
    const PlaySession& play = context.play();
    for (const PlayAction& action : play_actions) {
        if (&action == stop_action + 1)
            toolbar_gap();
        else if (&action != play_action)
            ImGui::SameLine(0, px(2));
        const bool on =
            &action == play_action ? play.running() : &action == pause_action && play.active() && !play.running();
        const ImU32 tint = &action == play_action                    ? color::good
                           : &action == stop_action && play.active() ? color::error
                                                                     : color::text;
        const WithDisabled disabled(!action.allowed(context));
        if (icon_button(action.name, action.icon, {}, on, tint)) action.act(context);
        tooltip(action.title, action.keys);
    }
    toolbar_gap();
    // Always as wide, or the buttons would move from under the mouse.
    const float end = ImGui::GetCursorPosX() + px(118);
    draw_play_state(play);
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(0.0F, end - ImGui::GetCursorPosX()), 0});
}

void PlayControls::draw_menu(Context& context) {
    for (const PlayAction& action : play_actions) {
        if (menu_item(action.icon, action.title, action.keys, action.allowed(context))) action.act(context);
        if (&action == stop_action) ImGui::Separator();
    }
}

void step_game(Context& context, Stride stride) {
    if (context.play().active() || context.start_playing(true)) context.play().step(stride);
}

bool can_step_back(Context& context) {
    const Playthrough* const game = context.play().playthrough();
    return game && game->at().frame > game->first();
}

void step_back(Context& context) {
    if (can_step_back(context)) context.play().go_to({context.play().playthrough()->at().frame - 1});
}

} // namespace orrery::editor
