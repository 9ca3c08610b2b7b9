#include "pipeline/runtime.hpp"
#include "pipeline/system_list.hpp"
#include "probe/open_step.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <exception>

namespace orrery {

FrameProbe::FrameProbe(World& world) : world_(&world) {
    world.database().require_unlocked("attach a probe");
    world.runtime().probes.push_back(this);
}

FrameProbe::~FrameProbe() {
    std::erase(world_->runtime().probes, this);
}

bool is_probed(const World& world) {
    return !world.runtime().probes.empty();
}

std::vector<QueuedCommand> queued_commands(const World& world) {
    const detail::SystemList& systems = *world.runtime().systems;
    std::vector<QueuedCommand> queued;
    // One that is run by hand has its commands applied as soon as it returns.
    for (const detail::System* system : systems.systems())
        if (system->options().manual) system->list_commands(queued);
    for (const detail::Placed& placed : systems.order())
        if (placed.system) placed.system->list_commands(queued);
    return queued;
}

ProbePart::ProbePart(World& world, std::string_view name, Entity acts_for) {
    if (!is_probed(world)) return;
    exceptions_ = std::uncaught_exceptions();
    step_ = new detail::OpenStep(world.runtime().probes, {ProbeStep::Kind::Part, name, acts_for});
}

ProbePart::~ProbePart() {
    if (step_ && std::uncaught_exceptions() == exceptions_) step_->turn.outcome = Turn::Outcome::Ran;
    delete step_;
}

namespace detail {

// All by index, as one probe may make or destroy another.

OpenStep::OpenStep(const Probes& probes, const ProbeStep& step) : probes_(&probes), step_(step) {
    try {
        for (std::size_t i = 0; i < probes.size(); ++i) { // NOLINT(modernize-loop-convert)
            probes[i]->open_.push_back(&step_);
            probes[i]->begin(step_);
        }
    } catch (...) {
        close();
        throw;
    }
}

void OpenStep::tell(void (FrameProbe::*hear)(const ProbeStep&, const TableCall&), const TableCall& call) const {
    for (std::size_t i = 0; i < probes_->size(); ++i) // NOLINT(modernize-loop-convert)
        if (FrameProbe& probe = *(*probes_)[i]; heard_by(probe)) (probe.*hear)(step_, call);
}

void OpenStep::close() noexcept {
    const auto next = [this] { return std::ranges::find_if(*probes_, [this](FrameProbe* p) { return heard_by(*p); }); };
    for (auto found = next(); found != probes_->end(); found = next()) {
        FrameProbe* const probe = *found;
        probe->end(step_, turn);
        if (std::ranges::count(*probes_, probe) != 0 && heard_by(*probe)) probe->open_.pop_back();
    }
}

} // namespace detail
} // namespace orrery
