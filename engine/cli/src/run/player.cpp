#include "run/player.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/with_services.hpp>

#include <thread>

namespace orrery::cli {

Player::Result Player::play() {
    Result result = Result::Played;
    try {
        if (continuity_.wanted())
            with_services(app_, [&] { result = play_with_continuity(); });
        else
            loop();
    } catch (const NoWindow& error) {
        log::error("{}; to run without one, add --headless", error.what());
        return Result::NoRun;
    } catch (const std::exception&) {
        log::error("frame {}: {}", app_.world().time().frame, message_of(std::current_exception()));
    }
    continuity_.end();
    return result;
}

Player::Result Player::play_with_continuity() {
    if (!continuity_.begin()) return Result::NoRun;
    if (!options_.load.empty()) {
        script_.resume(app_);
        // With a script, the keys that are held are the script's, and it lets go of them in its own time.
        if (windowed() && options_.input.empty()) release_keys();
    }
    loop();
    return continuity_.save() ? Result::Played : Result::Unsaved;
}

void Player::loop() {
    if (options_.real_time) return serve();
    const std::uint64_t done = windowed() ? run_in_window() : run_fast();
    // Closing the window is how a game is meant to end, so only a signal cuts a run short.
    if (const auto frames = continuity_.frames(); frames && done != frames && signals_.requested())
        log::error("stopped after {} of {} frames", done, *frames);
}

std::uint64_t Player::run_fast() {
    HeadlessOptions fast{.frames = continuity_.frames(), .after_frame = [this](double dt) { after_frame(dt); }};
    if (options_.dt) fast.dt = *options_.dt;
    fast.keep_going = [this](std::uint64_t done) {
        if (progress_.wanted()) progress_.update(done, Clock::now());
        return prepare_frame();
    };
    return run_headless(app_, fast);
}

std::uint64_t Player::run_in_window() {
    const auto keep_going = [this](std::uint64_t) {
        std::this_thread::sleep_until(due_);
        return prepare_frame();
    };
    return desktop_->run(app_, {.size = options_.size,
                                .frames = continuity_.frames(),
                                .dt = options_.dt,
                                .keep_going = keep_going,
                                .after_frame = [this](double dt) { after_frame(dt); },
                                .reload_scripts = options_.record.empty() && options_.replay.empty(),
                                .may_lock_cursor = options_.replay.empty()});
}

// A signal is how a server is meant to end, so here it is no failure even before the last of --frames.
void Player::serve() {
    log::info("serving at {:g} ticks a second", options_.rate);
    const TickReport report = run_realtime(app_, {.rate = options_.rate,
                                                  .frames = continuity_.frames(),
                                                  .dt = options_.dt,
                                                  .keep_going = [this](std::uint64_t) { return prepare_frame(); },
                                                  .after_frame = [this](double dt) { after_frame(dt); },
                                                  .status_interval = options_.status_interval});
    log::info("stopped at {}", report.text());
}

bool Player::prepare_frame() {
    script_.play(app_);
    return !signals_.requested() && continuity_.goes_on();
}

void Player::after_frame(double dt) {
    const double length = continuity_.after_frame(dt);
    if (audio_out_) audio_out_->record(app_.world(), length);
    if (!windowed() || options_.replay.empty()) return;

    // At the recording's pace, if the display keeps up. No more than one long frame is made up for.
    using Seconds = std::chrono::duration<double>;
    const auto ticks = [](double seconds) { return std::chrono::round<Clock::duration>(Seconds(seconds)); };
    const double longest = WindowedOptions().longest_frame;
    const Clock::time_point now = Clock::now();
    due_ = (due_ < now - ticks(longest) ? now : due_) + ticks(std::min(length, longest));
    if (continuity_.replay_is_over()) release_keys();
}

// The state has keys down that the real keyboard never pressed, and so will not release.
void Player::release_keys() {
    if (!app_.world().try_resource<Input>()) return;
    send_input(app_, InputEvent::focus(false));
    send_input(app_, InputEvent::focus(true));
}

} // namespace orrery::cli
