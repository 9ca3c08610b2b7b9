// Watching a frame from inside, one step at a time: what explanations and steppers are built on.
#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/type_info.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

class World;

namespace detail {
class OpenStep;
}

/// A stretch of work that may change the world. Steps nest, as when a system runs another by hand.
struct ProbeStep {
    enum class Kind : std::uint8_t {
        Frame,
        System,   ///< a system's turn, whether or not it then runs
        Commands, ///< those of one system, as they are applied
        Callback, ///< one subscriber's, for one event
        Inbox,    ///< one piece of work, or one event
        Part,     ///< see ProbePart
    };

    Kind kind = Kind::Frame;
    std::string_view name;  ///< of the system, the event or the part
    Entity entity;          ///< the system, unless it is a Schedule's; or the entity that a part acts for
    std::string_view phase; ///< empty for a system that is run by hand or by a Schedule
};

/// How a step ended. Only a system's turn can be skipped.
struct Turn {
    enum class Outcome : std::uint8_t {
        Ran,
        Threw,
        Disabled,
        Interval,
        EveryNth,
        Condition,
        NoRows,
        // These keep its whole phase from running.
        PhaseDisabled,
        NoFixedStep,
        StartDone,
    };

    Outcome outcome = Outcome::Threw;
    std::size_t rows = 0;         ///< that a per-entity or per-table system ran on
    double seconds_left = 0;      ///< of its interval
    std::uint32_t turns_left = 0; ///< until its Nth
    std::uint32_t condition = 0;  ///< the one that was false, counted from 1
};

/// One call of a per-table system, or a per-entity system's rows in one table.
struct TableCall {
    std::uint32_t table = 0;
    std::span<const ComponentId> components; ///< of the table
    std::span<const Entity> entities;        ///< the rows, in order
    bool last = false;                       ///< of this turn
};

/// A command that waits for a sync point.
struct QueuedCommand {
    enum class Kind : std::uint8_t { Spawn, Despawn, Add, Set, Remove, Call };

    Kind kind = Kind::Call;
    std::string system;
    Entity entity; ///< null for a call, and for a spawn whose id nobody has asked for
    std::vector<std::string> components;
};

/// While a world has a probe, its systems run one by one on the calling thread, unfused, with the same result as ever.
/// Without one, none of this costs a system anything. A probe must not outlive its world.
///
/// It may take as long as it likes in any call, and read the world there. Within a system's turn, structural changes
/// wait for the end of the turn. An exception from a call fails the step, as one from the step's own code would.
class FrameProbe {
public:
    explicit FrameProbe(World& world);
    FrameProbe(const FrameProbe&) = delete;
    FrameProbe& operator=(const FrameProbe&) = delete;
    virtual ~FrameProbe();

    // Probes are called in the order of their making.

    virtual void begin(const ProbeStep& /*step*/) {}
    /// Once for each `begin`.
    virtual void end(const ProbeStep& /*step*/, const Turn& /*turn*/) noexcept {}
    /// In place of both, for each system of a phase that does not run.
    virtual void left_out(const ProbeStep& /*step*/, const Turn& /*turn*/) {}
    virtual void before_call(const ProbeStep& /*step*/, const TableCall& /*call*/) {}
    virtual void after_call(const ProbeStep& /*step*/, const TableCall& /*call*/) {}

    /// The steps that it has heard begin, outermost first. During `begin` and `end`, that step is the last.
    std::span<const ProbeStep* const> open_steps() const { return open_; }

private:
    friend class detail::OpenStep;

    World* world_;
    std::vector<const ProbeStep*> open_;
};

/// Whether it has any FrameProbe.
bool is_probed(const World& world);

/// Those of the world's systems, in the order in which they will be applied.
std::vector<QueuedCommand> queued_commands(const World& world);

/// While it lives, probes hear of a step of that name: how code that runs other code, such as scripts, says whose turn
/// it is. Not for inside `parallel_for`. The name must outlive it.
class ProbePart {
public:
    ProbePart(World& world, std::string_view name, Entity acts_for = {});
    ProbePart(const ProbePart&) = delete;
    ProbePart& operator=(const ProbePart&) = delete;
    ~ProbePart();

private:
    detail::OpenStep* step_ = nullptr; // owned
    int exceptions_ = 0;
};

} // namespace orrery
