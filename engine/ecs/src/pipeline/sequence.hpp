#pragma once

#include "pipeline/stage.hpp"

#include <orrery/ecs/inspect.hpp>
#include <orrery/ecs/reasons.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace orrery::detail {

/// The systems of one phase or one Schedule, cut into stages by sync points and whole-world systems.
class Sequence {
public:
    /// A null entry is an explicit flush. With `declared_syncs`, commands' declarations make sync points too.
    Sequence(std::span<System* const> entries, bool declared_syncs);

    /// Throws a SystemError, having applied the commands of the systems before the one that threw.
    void run(const Pass& pass);
    /// Throws if an enabled system needs a resource that is not there. Quick unless something has changed.
    void require_resources(const Database& database);
    /// Tells the systems whether their phase is being left out.
    void set_skipped(bool skipped);
    bool has_whole_world_system() const;
    std::span<System* const> systems() const { return systems_; }
    /// Appends the systems and sync points.
    void describe(const std::string& phase, std::vector<PipelineStep>& out) const;
    /// Of one of its systems.
    Waits waits_of(const System& system) const;

private:
    struct Step {
        PipelineStep::Kind kind;
        std::unique_ptr<Stage> stage;  // or
        System* whole_world = nullptr; // or a sync point
        std::vector<System*> systems;  // of a sync point: those since the last that have commands
        std::string reason;
    };

    Failure check_resources(const Step& step, const Database& database) const;
    void settle_after(const Failure& failure, const Step& sync, const Pass& pass) const;

    std::vector<System*> systems_;
    std::vector<Step> steps_;
    std::optional<bool> skipped_;
    std::uint64_t checked_version_ = 0; // of the resources, when all the systems had theirs
};

/// Runs one system now, enabled and due or not, and applies its commands.
void run_by_hand(System& system, const Pass& pass);

/// All but `waits_for`, which depends on its neighbours.
SystemInfo describe(const System& system, std::string phase);

} // namespace orrery::detail
