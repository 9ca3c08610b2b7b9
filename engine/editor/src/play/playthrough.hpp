#pragma once

#include "play/baton.hpp"
#include "play/edit_journal.hpp"
#include "play/frame_stepper.hpp"
#include "play/frame_times.hpp"
#include "play/log_mute.hpp"

#include <orrery/app/input.hpp>
#include <orrery/replay/history.hpp>
#include <orrery/replay/rewinder.hpp>

namespace orrery {
struct FramePacket;
}

namespace orrery::editor {

/// One game from its start to its stop. `serve` is the body of the game's thread. The rest is for the editor's, while
/// it holds the baton.
///
/// Frames that are played have no probe, and so run on all threads at full speed. Whatever is asked about one of them
/// is found by running it again.
class Playthrough {
public:
    struct Play {
        double dt;
    };
    struct Step {
        StepGoal goal;
    };
    struct Trace {
        Entity entity;
        std::uint64_t frames;
        Moment up_to{};
    };
    /// A Moment is one to go to.
    using Order = std::variant<std::monostate, Play, Step, Moment, Trace>;

    Playthrough(std::unique_ptr<App> app, Baton& baton);
    Playthrough(const Playthrough&) = delete;
    ~Playthrough();

    /// Carries out orders until the baton is dismissed.
    void serve();
    /// Call it before dismissing the baton, whoever holds that.
    void give_back_log() { mute_.retire(); }

    void give(Order order);
    void give(std::function<void(App&)> edit) { waiting_edits_.push_back(std::move(edit)); }
    void give(const InputEvent& event) { waiting_input_.push_back(event); }
    /// Whether it has failed or quit since the last call, and so should not be played on unasked.
    bool take_interruption() { return std::exchange(interrupted_, false); }

    App& app() const { return *app_; }
    const FramePacket* picture() const;
    Moment at() const;
    /// The frames that it can go to, ends included.
    std::uint64_t first() const { return rewinder_.first(); }
    std::uint64_t last() const { return std::min(rewinder_.last(), last_valid_); }
    /// Null unless the frame that it stands in or after was stepped.
    const StepReport* report() const;
    const FrameTimes& times() const { return times_; }
    /// Those that wait for the end of the frame.
    std::size_t waiting_edits() const { return waiting_edits_.size(); }
    /// What went wrong in getting here, or that the game has quit; or nothing.
    const std::string& trouble() const { return trouble_; }

    /// Empty unless the entity was the last to be traced, and the game has only been stepped since.
    std::optional<EntityHistory> history_of(Entity entity) const;
    /// The frame after which that history begins.
    std::uint64_t traced_from() const { return traced_from_; }

private:
    class Brake;

    void carry_out(std::monostate) {}
    void carry_out(const Play& play);
    void carry_out(const Step& step);
    void carry_out(const Moment& moment);
    void carry_out(const Trace& trace);

    void start();
    void guarded(const std::function<void()>& work);
    void make_edits();
    void play_new_frame(double dt);
    void step_into_frame(StepGoal goal);
    void halt(FrameStepper& stepper, const Moment& at);
    void rewind(std::uint64_t frame);
    void note(const Rewinder::Arrival& arrival);
    void recall_failure();
    void complain(std::string message);
    std::uint64_t frame() const;

    std::unique_ptr<App> app_;
    Baton& baton_;
    std::unique_ptr<Brake> brake_;
    Rewinder rewinder_;
    EditJournal edits_;
    LogMute mute_;
    FrameTimes times_;
    StepReport report_;
    std::optional<History> history_;
    std::unique_ptr<FramePacket> picture_before_;

    Order order_;
    std::vector<std::function<void(App&)>> waiting_edits_;
    std::vector<InputEvent> waiting_input_;
    std::optional<InputEvent> last_resize_;
    std::optional<Moment> halted_at_;
    std::map<std::uint64_t, std::string> failures_; // by frame
    std::string trouble_;
    std::uint64_t last_valid_ = UINT64_MAX; // an edit in the past voids the frames after it
    std::uint64_t traced_from_ = 0;
    std::chrono::steady_clock::time_point next_look_at_scripts_;
    bool started_ = false;
    bool interrupted_ = false;
    bool had_input_ = false;
    bool input_is_stale_ = false;
};

} // namespace orrery::editor
