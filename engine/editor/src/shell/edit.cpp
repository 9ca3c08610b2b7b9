// The editor's loop, which sleeps whenever there is nothing new to draw.
#include "context.hpp"
#include "document/recovery.hpp"
#include "play/play_session.hpp"
#include "shell/host.hpp"
#include "shell/shell.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/classic_locale.hpp>
#include <orrery/app/stop_signals.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/editor.hpp>

#include <imgui_internal.h>

#include <cstdlib>
#include <fstream>
#include <thread>

namespace orrery {
namespace editor {
namespace {

using LoopClock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// ImGui takes a frame to size what is new, and the preview one to follow an edit.
constexpr int frames_to_settle = 4;
/// Presenting waits for the display, but a virtual one may never make it wait.
constexpr auto shortest_frame = 4ms;
/// The sleep between looks at files and signals, which is also how long a tooltip takes to come.
constexpr std::chrono::duration<double> longest_sleep = 0.25s;
constexpr auto tooltips_are_due = 700ms;

class EditorLoop {
public:
    EditorLoop(Context& context, Preferences& preferences, Host& host)
        : context_(context),
          preferences_(preferences),
          host_(host),
          window_(host.window()),
          shell_(context, preferences) {
        if (const char* const file = std::getenv("ORRERY_EDITOR_MARKS")) marks_file_ = file;
        set_marking(!marks_file_.empty());
    }

    /// True if the user left on purpose.
    bool run() {
        const StopSignals signals;
        while (!shell_.finished() && !signals.requested()) {
            take_input();
            const LoopClock::time_point now = LoopClock::now();
            const std::chrono::duration<double> passed = now - std::exchange(last_turn_, now);
            const bool had_work = context_.play().has_work();
            context_.play().update(std::min(passed, longest_sleep).count());
            const bool changed = context_.update();

            if (changed || had_work) owed_frames_ = frames_to_settle;

            if (window_.minimised()) {
                if (window_.lost()) break;
                std::this_thread::sleep_for(16ms);
                owed_frames_ = 0;
            } else if (owed_frames_ > 0 || now < last_input_ + tooltips_are_due) {
                if (!draw()) break;
                std::this_thread::sleep_until(now + shortest_frame);
            }
        }
        return shell_.finished();
    }

private:
    void take_input() {
        const bool busy = owed_frames_ > 0 || context_.play().has_work();
        const std::span<const InputEvent> events = host_.poll(busy ? 0 : longest_sleep.count());
        shell_.viewport().feed(context_, events, host_.pixel());
        for (const InputEvent& event : events)
            if (event.kind == InputEvent::Kind::Resize) {
                preferences_.window_width = event.x;
                preferences_.window_height = event.y;
            }
        const bool closed = window_.closed();
        if (closed) {
            window_.stay_open();
            shell_.ask_to_quit();
        }
        if (events.empty() && !closed && !host_.is_stirred()) return;
        owed_frames_ = frames_to_settle;
        last_input_ = LoopClock::now();
    }

    /// False if the window is gone.
    bool draw() {
        owed_frames_ = std::max(0, owed_frames_ - 1);
        host_.begin_frame(preferences_.zoom);
        {
            // Dear ImGui reads what is typed with scanf, and would drop the fraction of 1.5 under a decimal comma.
            const ClassicLocale classic;
            shell_.draw();
        }
        // A dialog darkens the rest over a few frames, and a tooltip is hidden for its first.
        const ImGuiContext& gui = *ImGui::GetCurrentContext();
        const bool fading = gui.DimBgRatio > 0 && gui.DimBgRatio < 1;
        const bool sizing =
            gui.TooltipPreviousWindow && gui.TooltipPreviousWindow->Active && gui.TooltipPreviousWindow->Hidden;
        if (take_keep_drawing() || fading || sizing) owed_frames_ = std::max(owed_frames_, 2);

        follow_cursor_lock();
        if (std::string title = shell_.title(); title != title_) window_.set_title(title_ = std::move(title));
        try {
            host_.end_frame(shell_.viewport().shot(context_));
        } catch (const Error&) {
            if (window_.lost()) return false;
            throw;
        }
        if (marking()) write_marks();
        return true;
    }

    void follow_cursor_lock() {
        const App* const game = shell_.viewport().playing() ? context_.play().app() : nullptr;
        const Debug* const debug = game ? game->world().try_resource<Debug>() : nullptr;
        const bool locked = debug && debug->cursor_locked;
        window_.lock_cursor(locked);
        ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
        flags = locked ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
    }

    /// Whoever reads them must never find half.
    void write_marks() const {
        const std::string draft = marks_file_ + ".new";
        const bool idle = owed_frames_ == 0 && !host_.is_stirred() && !context_.play().has_work();
        std::ofstream(draft) << take_marks() << "0 0 0 0 frame/" << ImGui::GetFrameCount()
                             << (idle ? "\n0 0 0 0 idle\n" : "\n");
        std::error_code ignored;
        std::filesystem::rename(draft, marks_file_, ignored);
    }

    Context& context_;
    Preferences& preferences_;
    Host& host_;
    Window& window_;
    Shell shell_;
    std::string title_, marks_file_;
    int owed_frames_ = frames_to_settle;

    LoopClock::time_point last_turn_ = LoopClock::now(), last_input_;
};

} // namespace
} // namespace editor

void edit(void (*game)(App&), const std::string& path) {
    using namespace editor;
    const std::filesystem::path file = preferences_file();
    Preferences preferences = file.empty() ? Preferences() : read_preferences(file);
    std::optional<Host> host;
    try {
        host.emplace(ScreenSize{static_cast<std::uint32_t>(preferences.window_width),
                                static_cast<std::uint32_t>(preferences.window_height)});
    } catch (const Error& error) {
        throw NoWindow(error.what());
    }
    {
        Context context(game, path, default_recovery_folder());
        // A signal, a lost window and a lost device all end it without asking.
        try {
            EditorLoop loop(context, preferences, *host);
            if (!loop.run()) context.keep_safe();
        } catch (...) {
            context.keep_safe();
            throw;
        }
    }
    if (file.empty()) return;
    if (const auto written = write_preferences(preferences, file); !written)
        log::warning("the editor's layout is not remembered: {}", written.error().text());
}

} // namespace orrery
