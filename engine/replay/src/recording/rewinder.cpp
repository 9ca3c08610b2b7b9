#include "recording/inbox_filter.hpp"
#include "recording/timeline.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/app/scoped_sink.hpp>
#include <orrery/ecs/frame_observer.hpp>
#include <orrery/replay/rewinder.hpp>
#include <orrery/scene/player_data.hpp>

namespace orrery {
namespace {

/// While it lasts, frames have no effect outside the world.
class Rehearsal {
public:
    Rehearsal(World& world, bool with_log) : world_(world), quit_(control().quit) {
        control().replaying = true;
        if (!with_log) silenced_.emplace(log::silence);
    }
    Rehearsal(const Rehearsal&) = delete;
    ~Rehearsal() {
        control().replaying = false;
        control().quit = quit_;
    }

private:
    RunControl& control() const { return world_.resource<RunControl>(); }

    World& world_;
    bool quit_;
    std::optional<log::ScopedSink> silenced_;
};

} // namespace

class Rewinder::Observer final : public FrameObserver {
public:
    Observer(App& app, const RewindOptions& options)
        : FrameObserver(app.world()), app_(app), options_(options), filter_(app.catalog(), "the rewinder") {
        if (options.interval == 0) throw Error("a rewinder's interval must be 1 frame or more");
    }

    const replay::Timeline& past() const { return past_; }
    std::uint64_t first() const { return past_.empty() ? now() : past_.first(); }
    std::uint64_t last() const { return past_.empty() ? now() : past_.last(); }

    Arrival go_to(std::uint64_t target) {
        require_reachable(target);
        Arrival arrival;
        if (past_.empty()) return arrival;

        const Rehearsal rehearsal(app_.world(), options_.repeat_log);
        const replay::Timeline::Key& key = past_.key_for(target);
        const bool on_the_way = !astray_ && now() == present_ && key.frame() <= present_ && present_ <= target;
        if (!on_the_way && !restore(key)) arrival.differs_from = now();
        astray_ = true;
        for (; now() < target; ++arrival.repeated) {
            if (!repeat(past_.frame(now() + 1)) && arrival.exact()) arrival.differs_from = now();
            // Keys that were thinned out come back near the target, as a slider will ask for its neighbours next.
            if (arrival.exact() && (target - now()) / options_.interval < 2 && key_is_due() && take_key(false))
                while (past_.memory() > options_.budget && past_.thin(target, options_.interval)) {
                }
        }
        present_ = target;
        astray_ = !arrival.exact();
        return arrival;
    }

    Arrival repeat_next() {
        const std::uint64_t target = now() + 1;
        require_reachable(target);
        if (now() != present_) return go_to(target); // something else has restored the world

        const Rehearsal rehearsal(app_.world(), options_.repeat_log);
        const bool was_astray = std::exchange(astray_, true);
        bool exact = repeat(past_.frame(target));
        astray_ = was_astray || !exact;
        // Such a key has a change that came after the frame.
        if (const replay::Timeline::Key& key = past_.key_for(target); key.pinned && key.frame() == target) {
            astray_ = !restore(key);
            exact = exact && !astray_;
        }
        return {1, exact ? std::nullopt : std::optional(target)};
    }

    bool keep_change() {
        if (in_frame_) throw Error("cannot keep a change during a frame");
        branch();
        const bool kept = take_key(true);
        astray_ = !kept;
        fit();
        return kept;
    }

private:
    std::uint64_t now() const { return app_.world().time().frame; }
    std::uint64_t hash() const { return options_.check ? app_.hash() : 0; }

    void require_reachable(std::uint64_t target) const {
        if (in_frame_ || repeating_) throw Error("cannot rewind during a frame");
        if (target < first() || target > last())
            throw Error(
                std::format("cannot go to frame {}: the rewinder has frames {} to {}", target, first(), last()));
    }

    void before_frame(double& dt) override {
        if (repeating_) return;
        in_frame_ = true;
        branch();
        if (past_.empty() && now() >= next_try_ && take_key(false)) fit();
        coming_ = {.dt = dt, .settings = app_.world().resource<TimeSettings>()};
    }

    Intake intake() const override { return repeating_ ? Intake::Nothing : Intake::All; }

    void handed_in(std::string_view name, const void* event) override {
        if (repeating_ || past_.empty()) return;
        if (const std::optional<std::size_t> place = filter_.admit(name, now()))
            coming_.events.push_back({*place, reflect::Object(*app_.catalog().events()[*place].type, event)});
    }

    void after_frame(bool succeeded) override {
        in_frame_ = false;
        // A frame that was refused before it began is not counted.
        if (repeating_ || std::exchange(present_, now()) == now() || past_.empty()) return;
        coming_.hash = hash();
        coming_.succeeded = succeeded;
        past_.add(std::move(coming_));
        if (succeeded && key_is_due()) take_key(false);
        fit();
    }

    /// Makes the present the last frame.
    void branch() {
        if (std::exchange(present_, now()) != now()) { // something else has restored the world
            past_ = {};
            next_try_ = 0;
            astray_ = false;
        }
        if (!past_.empty()) past_.forget_after(present_);
    }

    bool key_is_due() const { return now() % options_.interval == 0 && past_.key_for(now()).frame() != now(); }

    bool take_key(bool pinned) {
        if (!SavedState::of(app_).is_whole()) return false;
        World& world = app_.world();
        replay::Timeline::Key key{.fullscreen = world.resource<RunControl>().fullscreen, .pinned = pinned};
        try {
            key.snapshot.take(app_);
        } catch (const Error& error) {
            put_off(std::string("the rewinder takes no keys: ") + error.what());
            return false;
        }
        key.hash = hash();
        if (PlayerData* const data = world.try_resource<PlayerData>()) data->show(key.player_data = data->values());
        past_.add(std::move(key));
        return true;
    }

    void fit() {
        if (past_.fit(options_.budget, options_.interval)) return;
        past_ = {};
        put_off(
            std::format("the rewinder forgets the past: one key and the frames since are over its budget of {} bytes",
                        options_.budget));
    }

    void put_off(std::string reason) {
        next_try_ = now() + options_.interval;
        if (reason != last_warning_) log::warning("frame {}: {}", now(), reason);
        last_warning_ = std::move(reason);
    }

    // These two say whether the state is as it was.

    bool restore(const replay::Timeline::Key& key) {
        key.snapshot.restore(app_);
        World& world = app_.world();
        world.resource<RunControl>().fullscreen = key.fullscreen;
        if (PlayerData* const data = world.try_resource<PlayerData>(); data && key.player_data.is_object())
            data->show(key.player_data);
        return hash() == key.hash;
    }

    bool repeat(const replay::Timeline::Frame& frame) {
        World& world = app_.world();
        // Before anything is posted, which a refused frame would leave to the next.
        if (!world.database().direct()) throw Error("cannot rewind inside a loop over a query");
        world.build();
        for (const replay::Timeline::Event& event : frame.events)
            app_.catalog().events()[event.place].post(replay_inbox(), reflect::Object(event.value).data());
        world.resource<TimeSettings>() = frame.settings;

        const std::uint64_t before = now();
        bool succeeded = true;
        repeating_ = true;
        try {
            world.progress(frame.dt);
        } catch (...) {
            succeeded = repeating_ = false;
            if (now() == before) throw;
        }
        repeating_ = false;
        present_ = now();
        return succeeded == frame.succeeded && hash() == frame.hash;
    }

    App& app_;
    RewindOptions options_;
    replay::InboxFilter filter_;
    replay::Timeline past_;
    replay::Timeline::Frame coming_;
    std::uint64_t present_ = now();
    /// For a first key, after one could not be had.
    std::uint64_t next_try_ = 0;
    std::string last_warning_;
    bool in_frame_ = false, repeating_ = false;
    /// Whether the state may not be the one that the past has for this frame.
    bool astray_ = false;
};

Rewinder::Rewinder(App& app, const RewindOptions& options) : observer_(std::make_unique<Observer>(app, options)) {}
Rewinder::~Rewinder() = default;

std::uint64_t Rewinder::first() const {
    return observer_->first();
}

std::uint64_t Rewinder::last() const {
    return observer_->last();
}

Rewinder::Arrival Rewinder::go_to(std::uint64_t frame) {
    return observer_->go_to(frame);
}

Rewinder::Arrival Rewinder::repeat_next() {
    return observer_->repeat_next();
}

bool Rewinder::keep_change() {
    return observer_->keep_change();
}

std::size_t Rewinder::memory() const {
    return observer_->past().memory();
}

std::size_t Rewinder::keys() const {
    return observer_->past().keys();
}

} // namespace orrery
