#include "archive/value_reader.hpp"
#include "recording/hash_ledger.hpp"
#include "recording/tape.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/ecs/frame_observer.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/replayer.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/player_data.hpp>

#include <algorithm>

namespace orrery {

class Replayer::Observer final : public FrameObserver {
public:
    Observer(App& app, Recording recording)
        : FrameObserver(app.world()),
          app_(app),
          recording_(std::move(recording)),
          tape_(recording_.tape()),
          reader_(tape_.schema, &app.catalog()) {
        check_events();
        if (!tape_.snapshot.empty())
            restore();
        else if (now() != tape_.start)
            refuse(std::format("it starts after frame {}, and the game is at frame {}", tape_.start, now()));
        if (!checked_)
            log::warning("{}: its hashes are of another version of the engine, and are not compared", tape_.name);

        World& world = app.world();
        world.resource<RunControl>().fullscreen = tape_.header.fullscreen;
        const reflect::Value& saved = tape_.header.player_data;
        if (PlayerData* const data = world.try_resource<PlayerData>())
            data->show(saved.is_object() ? saved : reflect::Value::object());
    }

    bool playing() const { return has_next() && !divergence; }

    std::optional<Divergence> divergence;

private:
    std::uint64_t now() const { return app_.world().time().frame; }
    bool has_next() const { return now() >= recording_.start() && now() < recording_.end(); }

    [[noreturn]] void refuse(const std::string& reason) const { throw Error(tape_.name + ": " + reason); }

    /// Null if the game no longer has it.
    const EventEntry* entry_for(std::string_view key) const { return replay::find_saved(app_.catalog().events(), key); }

    reflect::Object decode(const replay::Tape::Event& event, const EventEntry& entry) {
        reflect::Object value(*entry.type);
        replay::Input in(event.value);
        reader_.read(in, event.type, event.key, *entry.type, value.data());
        return value;
    }

    void check_events() {
        std::set<std::string_view> unknown;
        try {
            for (const replay::Tape::Event& event : tape_.events)
                if (const EventEntry* const entry = entry_for(event.key))
                    decode(event, *entry);
                else
                    unknown.insert(event.key);
        } catch (const replay::Unreadable& error) {
            refuse(error.what());
        }
        for (const std::string_view key : unknown)
            log::warning("{}: the event {} is left out, as the game has none", tape_.name, reflect::quote(key));
        for (const std::string& place : reader_.dropped)
            log::warning("{}: {} is left out, as the event no longer has it", tape_.name, reflect::quote(place));
    }

    void restore() {
        Diagnostics problems;
        const std::optional<Snapshot> snapshot = decode_snapshot(app_, tape_.snapshot, tape_.name, problems);
        for (const Diagnostic& problem : problems)
            if (problem.severity == Severity::Error) refuse("its snapshot: " + problem.message);
        if (!snapshot || snapshot->frame() != tape_.start) refuse("it is damaged: its snapshot is of another frame");
        for (const Diagnostic& problem : problems) problem.log();
        snapshot->restore(app_);
        tape_.header.setup.apply(app_);
    }

    void before_frame(double& dt) override {
        World& world = app_.world();
        // A rewinder that runs frames again brings their input itself.
        if (!has_next() || world.resource<RunControl>().replaying) return;
        place_ = now() - tape_.start;
        const replay::Tape::Frame& frame = tape_.frames[*place_];
        dt = frame.dt;
        world.resource<TimeSettings>() = frame.settings;
        if (*place_ == 0) compare(tape_.start_hashes.whole, 0, {.frame = now() + 1, .from_the_start = true});
        for (const replay::Tape::Event& event : std::span(tape_.events).subspan(frame.first_event, frame.events))
            if (const EventEntry* const entry = entry_for(event.key))
                entry->post(replay_inbox(), decode(event, *entry).data());
        world.resource<RunControl>().replaying = true;
    }

    Intake intake() const override { return place_ ? Intake::OnlyWork : Intake::All; }

    void after_frame(bool succeeded) override {
        const std::optional<std::size_t> place = std::exchange(place_, std::nullopt);
        if (!place) return;
        app_.world().resource<RunControl>().replaying = false;
        const replay::Tape::Frame& frame = tape_.frames[*place];
        // How far other systems got in a frame that threw depends on the threads, which matters only to later frames.
        if (!frame.hashes || (frame.threw && !succeeded && *place + 1 == tape_.frames.size())) return;
        Divergence found{.frame = tape_.start + *place + 1};
        if (succeeded == frame.threw) found.threw = !succeeded;
        compare(frame.hashes->whole, *place + 1, std::move(found));
    }

    /// With the state after that many of the recording's frames.
    void compare(std::uint64_t recorded, std::size_t frames, Divergence found) {
        if (divergence || !checked_) return;
        const StateHash hash = StateHash::of(app_);
        if (hash.whole() == recorded && !found.threw) return;

        replay::HashLedger ledger;
        const auto take_in = [&ledger](const replay::Tape::Hashes& hashes) {
            replay::Input in(hashes.parts);
            ledger.read(in);
        };
        take_in(tape_.start_hashes);
        for (const replay::Tape::Frame& frame : std::span(tape_.frames).first(frames))
            if (frame.hashes) take_in(*frame.hashes);
        ledger.compare(hash, found);
        divergence = std::move(found);
    }

    App& app_;
    Recording recording_;
    const replay::Tape& tape_;
    replay::ValueReader reader_;
    bool checked_ = tape_.hash_version == state_hash_version;
    /// Among the tape's, of the frame that is under way.
    std::optional<std::size_t> place_;
};

Replayer::Replayer(App& app, Recording recording) : observer_(std::make_unique<Observer>(app, std::move(recording))) {}
Replayer::~Replayer() = default;

bool Replayer::playing() const {
    return observer_->playing();
}

const std::optional<Divergence>& Replayer::divergence() const {
    return observer_->divergence;
}

} // namespace orrery
