#pragma once

#include <orrery/ecs/probe.hpp>

#include <vector>

namespace orrery::detail {

using Probes = std::vector<FrameProbe*>;

/// Tells a world's probes that a step begins, and on its way out that the step has ended.
class OpenStep {
public:
    OpenStep(const Probes& probes, const ProbeStep& step);
    OpenStep(const OpenStep&) = delete;
    OpenStep& operator=(const OpenStep&) = delete;
    ~OpenStep() { close(); }

    /// Calls a member of each probe that heard the step begin.
    void tell(void (FrameProbe::*hear)(const ProbeStep&, const TableCall&), const TableCall& call) const;

    Turn turn;

private:
    bool heard_by(const FrameProbe& probe) const { return !probe.open_.empty() && probe.open_.back() == &step_; }
    void close() noexcept;

    const Probes* probes_;
    ProbeStep step_;
};

/// Does `work`, which is a step if there are probes. Only then is `describe` asked for it.
template <class Describe, class Work>
void as_step(const Probes& probes, const Describe& describe, const Work& work) {
    if (probes.empty()) [[likely]]
        return work();
    OpenStep step(probes, describe());
    work();
    step.turn.outcome = Turn::Outcome::Ran;
}

} // namespace orrery::detail
