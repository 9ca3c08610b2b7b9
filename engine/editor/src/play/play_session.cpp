#include "play/play_session.hpp"

#include "play/playthrough.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>

#include <algorithm>
#include <deque>
#include <thread>

namespace orrery::editor {
namespace {

using PlayClock = std::chrono::steady_clock;

/// A stall of more seconds than this counts as this.
constexpr double longest_played_frame = 0.25;

/// A Playthrough on its thread, which owns it.
class GameThread {
public:
    GameThread(std::unique_ptr<App> app, std::chrono::milliseconds patience) : patience_(patience) {
        auto made = std::make_unique<Playthrough>(std::move(app), *baton_);
        game_ = made.get();
        thread_ = std::thread([baton = baton_, game = std::move(made)]() mutable {
            game->serve();
            game.reset();
            baton->finish();
        });
    }
    GameThread(const GameThread&) = delete;
    ~GameThread() {
        game_->give_back_log();
        baton_->dismiss();
        if (baton_->wait_for_finish(patience_)) {
            thread_.join();
            return;
        }
        thread_.detach();
        log::warning("the game did not stop, and is left to itself. If a system of it is in an endless loop, that "
                     "keeps a core busy until the editor is closed");
    }

    /// Null while the game has its turn.
    Playthrough* game() const { return busy_since_ ? nullptr : game_; }
    double busy_seconds() const {
        return busy_since_ ? std::chrono::duration<double>(PlayClock::now() - *busy_since_).count() : 0;
    }

    void give_turn() {
        busy_since_ = PlayClock::now();
        baton_->pass_to_game();
        await(patience_);
    }
    void await(std::chrono::milliseconds time) {
        if (baton_->wait_for_it(time)) busy_since_.reset();
    }

private:
    std::shared_ptr<Baton> baton_ = std::make_shared<Baton>();
    Playthrough* game_ = nullptr;
    std::chrono::milliseconds patience_;
    std::optional<PlayClock::time_point> busy_since_ = PlayClock::now();
    std::thread thread_;
};

void switch_system(App& app, const std::string& name, bool enabled) {
    if (const Entity system = app.world().find_system(name)) app.world().enable(system, enabled);
}

bool matters_while_paused(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    return event.kind == Kind::KeyUp || event.kind == Kind::FocusGained || event.kind == Kind::FocusLost ||
           event.kind == Kind::Resize || (event.kind == Kind::Axis && event.x == 0);
}

} // namespace

struct PlaySession::State {
    /// Only the last of several moments in a row is gone to, as when a slider is dragged.
    void order(Playthrough::Order next) {
        running = false;
        if (!orders.empty() && std::holds_alternative<Moment>(orders.back()) && std::holds_alternative<Moment>(next))
            orders.pop_back();
        if (thread || starting) orders.push_back(next);
    }
    void forget_requests() {
        orders.clear();
        edits.clear();
        input.clear();
    }
    Playthrough* game() const { return thread ? thread->game() : nullptr; }
    void launch();
    void take_turn(double dt);
    void after_turn();

    std::chrono::milliseconds patience;
    std::optional<GameThread> thread;
    std::unique_ptr<App> starting;
    bool stopping = false;
    bool running = false;
    std::deque<Playthrough::Order> orders;
    std::vector<Edit> edits;
    std::vector<InputEvent> input;
    std::map<std::string, bool> switches;
    std::uint64_t serial = 0;
    std::uint64_t revision = 0;
};

void PlaySession::State::launch() {
    for (const auto& [system, enabled] : switches) switch_system(*starting, system, enabled);
    ++serial;
    thread.emplace(std::move(starting), patience).await(patience);
    after_turn();
}

void PlaySession::State::take_turn(double dt) {
    Playthrough& playing = *game();
    for (Edit& edit : std::exchange(edits, {})) playing.give(std::move(edit));
    for (const InputEvent& event : std::exchange(input, {})) playing.give(event);
    if (!orders.empty()) {
        playing.give(orders.front());
        orders.pop_front();
    } else if (running) {
        playing.give(Playthrough::Play{std::clamp(dt, 0.0, longest_played_frame)});
    }
    thread->give_turn();
    after_turn();
}

void PlaySession::State::after_turn() {
    ++revision;
    if (!game() || !game()->take_interruption()) return;
    running = false;
    orders.clear();
}

PlaySession::PlaySession(std::chrono::milliseconds patience) : state_(std::make_unique<State>(patience)) {}
PlaySession::~PlaySession() = default;

void PlaySession::update(double dt) {
    State& state = *state_;
    if (std::exchange(state.stopping, false)) {
        state.thread.reset();
        ++state.revision;
    }
    if (state.starting) return state.launch();
    if (!state.thread) return;
    if (!state.game()) {
        // No new turn begins at once, or a game that is always slow would never be shown.
        state.thread->await({});
        if (state.game()) state.after_turn();
    } else if (has_work()) {
        state.take_turn(dt);
    }
}

bool PlaySession::has_work() const {
    const State& state = *state_;
    if (state.starting || state.stopping) return true;
    return state.thread && (state.running || !state.game() || !state.orders.empty() || !state.edits.empty());
}

void PlaySession::start(std::unique_ptr<App> app, bool paused) {
    stop();
    state_->starting = std::move(app);
    state_->running = !paused;
}

void PlaySession::stop() {
    state_->forget_requests();
    state_->starting.reset();
    state_->stopping = state_->thread.has_value();
    state_->running = false;
}

void PlaySession::pause() {
    state_->running = false;
}

void PlaySession::resume() {
    state_->running = true;
}

void PlaySession::step(Stride stride) {
    state_->order(Playthrough::Step{stride});
}

void PlaySession::step_to(std::string_view system) {
    const App* const game = state_->starting ? state_->starting.get() : app();
    if (game) state_->order(Playthrough::Step{game->world().find_system(system)});
}

void PlaySession::go_to(Moment moment) {
    state_->order(moment);
}

void PlaySession::trace(Entity entity, std::uint64_t frames) {
    state_->order(Playthrough::Trace{entity, frames});
}

void PlaySession::edit(Edit change) {
    if (!active()) return;
    state_->edits.emplace_back([change = std::move(change)](App& app) {
        change(app);
        app.finish_load(); // so that what is derived from the change shows at once
    });
}

void PlaySession::send_input(const InputEvent& event) {
    if ((state_->thread || state_->starting) && (state_->running || matters_while_paused(event)))
        state_->input.push_back(event);
}

void PlaySession::enable(const std::string& system, bool enabled) {
    state_->switches[system] = enabled;
    if (active()) state_->edits.emplace_back([=](App& app) { switch_system(app, system, enabled); });
}

std::optional<bool> PlaySession::switched(const std::string& system) const {
    const auto found = state_->switches.find(system);
    return found == state_->switches.end() ? std::nullopt : std::optional(found->second);
}

bool PlaySession::active() const {
    return state_->thread.has_value();
}

bool PlaySession::running() const {
    return active() && state_->running;
}

bool PlaySession::busy() const {
    return active() && !state_->game();
}

double PlaySession::busy_seconds() const {
    return state_->thread ? state_->thread->busy_seconds() : 0;
}

std::uint64_t PlaySession::serial() const {
    return state_->serial;
}

std::uint64_t PlaySession::revision() const {
    return state_->revision;
}

App* PlaySession::app() const {
    return state_->game() ? &state_->game()->app() : nullptr;
}

const FramePacket* PlaySession::picture() const {
    return state_->game() ? state_->game()->picture() : nullptr;
}

const Playthrough* PlaySession::playthrough() const {
    return state_->game();
}

} // namespace orrery::editor
