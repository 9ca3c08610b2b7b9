#pragma once

#include "play/moment.hpp"
#include "play/step_report.hpp"
#include "play/world_copy.hpp"

#include <orrery/ecs/inspect.hpp>

#include <functional>
#include <variant>

namespace orrery::editor {

/// Where to halt next: nowhere, after a stride, after the turn of that system, or at a moment of this
/// frame.
using StepGoal = std::variant<std::monostate, Stride, Entity, Moment>;

/// Follows one frame, notes its turns, and halts it at a goal. Values are copied only for the step that it halts after.
/// What a system runs by hand counts as a part of its turn.
class FrameStepper final : FrameProbe {
public:
    /// Called inside the frame, which goes on when it returns. It must not throw.
    using Halt = std::function<void(const Moment& at)>;

    /// Make it just before the frame.
    FrameStepper(App& app, StepReport& report, StepGoal goal, Halt halt);

    /// For `Halt` to call. Otherwise the frame then runs to its end.
    void aim(StepGoal goal);
    /// The goal, until it is reached.
    const StepGoal& goal() const { return goal_; }

private:
    void begin(const ProbeStep& step) override;
    void end(const ProbeStep& step, const Turn& turn) noexcept override;
    void left_out(const ProbeStep& step, const Turn& turn) override;
    void before_call(const ProbeStep& step, const TableCall& call) override;
    void after_call(const ProbeStep& step, const TableCall& call) override;

    bool is_turn(const ProbeStep& step) const;
    void open_turn(const ProbeStep& step);
    void close_turn(const ProbeStep& step, const Turn& turn);
    void close_call();
    void close_frame();
    bool aims_at_turn() const;
    bool aims_at_call() const;
    void halt(std::optional<std::size_t> call, bool compared);
    TurnRecord& record() const { return report_.turns[turns_ - 1]; }

    struct OpenCall {
        std::string table;
        std::vector<Entity> entities;
        std::vector<std::pair<ComponentView, ValueCopies>> before;
    };

    App& app_;
    World& world_;
    StepReport& report_;
    Halt halt_;
    StepGoal goal_;
    std::size_t turns_ = 0; // that have begun
    Entity system_;         // whose turn it is
    bool halted_at_last_call_ = false;
    std::vector<ComponentView> used_; // by the system whose turn it is, once they are needed
    std::optional<OpenCall> call_;
    std::optional<WorldCopy> before_turn_;
    std::optional<WorldCopy> before_frame_;
};

} // namespace orrery::editor
