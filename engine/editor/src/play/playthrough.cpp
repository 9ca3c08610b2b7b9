#include "play/playthrough.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/script.hpp>
#include <orrery/view.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr double stepped_frame_length = 1.0 / 60;
constexpr std::chrono::milliseconds between_looks_at_scripts{200};

/// Whether a frame that is halted at `here` will come to `there`, with all of that step still to be seen.
bool lies_ahead(const Moment& here, const Moment& there) {
    if (here.frame != there.frame || !there.turn) return false;
    return there.turn > here.turn || (there.turn == here.turn && here.call && there.call > here.call);
}

} // namespace

/// Refuses further frames once the game is stopped, which ends a long rewind.
class Playthrough::Brake final : FrameObserver {
public:
    Brake(World& world, const Baton& baton) : FrameObserver(world), baton_(baton) {}

private:
    void before_frame(double& /*dt*/) override {
        if (baton_.dismissed()) throw Error("the game was stopped");
    }

    const Baton& baton_;
};

Playthrough::Playthrough(std::unique_ptr<App> app, Baton& baton)
    : app_(std::move(app)),
      baton_(baton),
      brake_(std::make_unique<Brake>(app_->world(), baton)),
      rewinder_(*app_, {.repeat_log = true}),
      edits_(*app_) {}

Playthrough::~Playthrough() = default;

void Playthrough::serve() {
    guarded([this] { start(); });
    for (baton_.yield(); !baton_.dismissed(); baton_.yield()) {
        make_edits();
        // An order that comes in the middle of a frame may have to wait for its end.
        while (order_.index() != 0 && !baton_.dismissed()) {
            trouble_.clear();
            guarded([this] {
                const Order order = std::exchange(order_, {});
                start();
                std::visit([this](const auto& each) { carry_out(each); }, order);
            });
        }
        if (!baton_.dismissed()) make_edits();
    }
}

void Playthrough::start() {
    if (started_) return;
    app_->services().start();
    app_->world().build();
    rewinder_.keep_change(); // a first key from before any edit
    started_ = true;
}

void Playthrough::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (...) {
        if (!baton_.dismissed()) complain(message_of(std::current_exception()));
    }
}

void Playthrough::complain(std::string message) {
    log::error("frame {}: {}", frame(), message);
    trouble_ = std::move(message);
    interrupted_ = true;
}

void Playthrough::give(Order order) {
    if (auto* const trace = std::get_if<Trace>(&order)) trace->up_to = at();
    order_ = order;
}

void Playthrough::make_edits() {
    if (waiting_edits_.empty()) return;
    last_valid_ = frame();
    for (std::function<void(App&)>& edit : std::exchange(waiting_edits_, {})) {
        try {
            edits_.make(std::move(edit));
        } catch (...) {
            log::error("the running game was not changed: {}", message_of(std::current_exception()));
        }
    }
    if (report_.frame > frame()) report_ = {};
    if (!std::holds_alternative<Play>(order_)) guarded([this] { show_world(*app_); });
}

// Orders

void Playthrough::carry_out(const Play& play) {
    history_.reset();
    report_ = {};
    make_edits();
    if (const auto now = std::chrono::steady_clock::now(); now >= next_look_at_scripts_) {
        reload_scripts(*app_);
        next_look_at_scripts_ = now + between_looks_at_scripts;
    }
    play_new_frame(play.dt);
}

void Playthrough::carry_out(const Step& step) {
    make_edits();
    step_into_frame(step.goal);
}

void Playthrough::carry_out(const Moment& moment) {
    history_.reset();
    input_is_stale_ = true;
    const bool inside = moment.turn && moment.frame > first() && moment.frame <= last();
    rewind(inside ? moment.frame - 1 : std::clamp(moment.frame, first(), last()));
    if (edits_.catch_up()) show_world(*app_);
    report_.sheets.clear();
    report_.compared = false;
    if (inside)
        step_into_frame(moment);
    else
        recall_failure();
}

void Playthrough::carry_out(const Trace& trace) {
    const std::uint64_t whole = trace.up_to.frame - (trace.up_to.turn ? 1 : 0);
    if (whole < first()) throw Error("the frames before this one are no longer kept");
    // With a single key, any frame is reached from the first, so it costs little more to look at them all.
    const bool all = rewinder_.keys() <= 1 || whole - first() <= trace.frames;
    history_.reset();
    rewind(traced_from_ = all ? first() : whole - trace.frames);
    history_.emplace(*app_, HistoryOptions{.watch = [wanted = trace.entity](Entity entity, std::string_view) {
        return entity == wanted;
    }});
    Rewinder::Arrival arrival;
    for (const LogMute::Hold muted(mute_); frame() < whole;)
        if (const auto next = rewinder_.repeat_next(); arrival.exact()) arrival = next;
    note(arrival);
    if (edits_.catch_up()) show_world(*app_);
    if (trace.up_to.turn) step_into_frame(trace.up_to);
}

// Frames

void Playthrough::play_new_frame(double dt) {
    World& world = app_->world();
    if (std::exchange(input_is_stale_, false)) {
        // The game has the keys and the screen of an earlier time.
        if (last_resize_) waiting_input_.insert(waiting_input_.begin(), *last_resize_);
        if (had_input_)
            waiting_input_.insert(waiting_input_.begin(), {InputEvent::focus(false), InputEvent::focus(true)});
    }
    for (const InputEvent& event : std::exchange(waiting_input_, {})) {
        if (!world.try_resource<Input>()) break;
        send_input(*app_, event);
        if (event.kind == InputEvent::Kind::Resize)
            last_resize_ = event;
        else
            had_input_ = true;
    }
    edits_.forget_later();
    failures_.erase(failures_.upper_bound(frame()), failures_.end());
    last_valid_ = UINT64_MAX;

    const std::uint64_t before = frame();
    world.set_tracer(is_probed(world) ? nullptr : &times_); // a halt would count as its system's time
    std::exception_ptr failure;
    try {
        world.progress(dt);
    } catch (...) {
        failure = std::current_exception();
    }
    world.set_tracer(nullptr);
    times_.finish_frame();
    if (failure) {
        if (frame() != before) failures_[frame()] = message_of(failure);
        std::rethrow_exception(failure);
    }
    if (!world.resource<RunControl>().take_quit()) return;
    log::info("frame {}: the game has quit", frame());
    trouble_ = "The game has quit.";
    interrupted_ = true;
}

void Playthrough::step_into_frame(StepGoal goal) {
    const bool again = frame() < last();
    if (!again || report_.frame != frame() + 1) report_ = {.frame = frame() + 1};
    if (const FramePacket* const packet = picture()) picture_before_ = std::make_unique<FramePacket>(*packet);

    bool halted = false;
    FrameStepper stepper(*app_, report_, goal, [&](const Moment& at) {
        halted = true;
        halt(stepper, at);
    });
    if (again) {
        note(rewinder_.repeat_next());
        if (edits_.catch_up()) show_world(*app_);
        recall_failure();
    } else {
        play_new_frame(stepped_frame_length);
    }
    // A system that was asked for halfway through may have had its turn already.
    if (halted && trouble_.empty() && std::holds_alternative<Entity>(stepper.goal())) order_ = Step{stepper.goal()};
}

void Playthrough::halt(FrameStepper& stepper, const Moment& at) {
    halted_at_ = at;
    do baton_.yield();
    while (order_.index() == 0 && !baton_.dismissed());
    halted_at_.reset();
    if (baton_.dismissed()) return;

    StepGoal goal;
    if (const auto* const step = std::get_if<Step>(&order_)) goal = step->goal;
    if (const auto* const moment = std::get_if<Moment>(&order_); moment && lies_ahead(at, *moment)) goal = *moment;
    if (goal.index() != 0) order_ = {};
    trouble_.clear();
    guarded([&] { stepper.aim(goal); });
}

void Playthrough::rewind(std::uint64_t target) {
    Rewinder::Arrival arrival;
    const bool moves = target != frame();
    {
        const LogMute::Hold muted(mute_);
        arrival = rewinder_.go_to(target);
    }
    note(arrival);
    if (moves && arrival.repeated == 0) show_world(*app_);
}

void Playthrough::note(const Rewinder::Arrival& arrival) {
    if (arrival.exact()) return;
    trouble_ = std::format("Frame {} came out otherwise when it was run again: a script was changed since, or the game "
                           "keeps state outside of the world.",
                           *arrival.differs_from);
    log::write(log::Level::Warning, trouble_);
}

void Playthrough::recall_failure() {
    if (const auto failure = failures_.find(frame()); failure != failures_.end()) trouble_ = failure->second;
}

// Answers

std::uint64_t Playthrough::frame() const {
    return app_->world().time().frame;
}

Moment Playthrough::at() const {
    return halted_at_.value_or(Moment{frame()});
}

const FramePacket* Playthrough::picture() const {
    return halted_at_ ? picture_before_.get() : app_->world().try_resource<const FramePacket>();
}

const StepReport* Playthrough::report() const {
    return halted_at_ || (report_.frame == frame() && !report_.turns.empty()) ? &report_ : nullptr;
}

std::optional<EntityHistory> Playthrough::history_of(Entity entity) const {
    return history_ ? history_->of_entity(entity) : std::nullopt;
}

} // namespace orrery::editor
