#pragma once

#include "pipeline/runtime.hpp"

#include <orrery/ecs/detail/system_function.hpp>
#include <orrery/ecs/phase.hpp>
#include <orrery/ecs/sub_world.hpp>

#include <memory>
#include <string>
#include <vector>

namespace orrery::detail {

/// Two moments this close count as one, so that rounding never gains or loses a step.
inline constexpr double time_tolerance = 1e-6;

/// What a SystemBuilder sets.
struct SystemOptions {
    Phase phase = OnUpdate;
    bool names_phase = false;
    bool manual = false;
    std::string anchor; ///< the system that it stands beside, if any
    bool after_anchor = false;
    double interval = 0;
    std::uint32_t every = 1;
    bool multi_threaded = false;
    bool thread_safe = false;
    bool main_thread = false;
};

/// A component that a system's parameters name.
struct ComponentUse {
    const Component* component;
    Access access;
    QueryState* query; ///< null for a sub-world, which reaches every table

    bool writes() const { return access == Access::Write || access == Access::WriteOnDemand; }
};

struct ResourceUse {
    const Resource* resource;
    bool writes;
    bool required;
};

/// All that a system's parameters and conditions declared to one world, and the state that they keep.
struct Declared {
    std::vector<ComponentUse> components;
    std::vector<ResourceUse> resources;
    std::vector<const Component*> defers;
    bool commands = false;
    bool random = false;
    std::vector<std::unique_ptr<QueryState>> queries; ///< besides its own
    std::vector<std::unique_ptr<Reach>> reaches;
};

/// One system: its function, its options, and how one run of it goes.
class System {
public:
    /// `revision` is raised whenever an option changes, so that its owner plans again.
    System(std::string name, SystemFunction function, std::uint64_t& revision);

    const std::string& name() const { return name_; }
    SystemForm form() const { return function_.type().form; }
    const SystemOptions& options() const { return options_; }
    const Declared& declared() const { return declared_; }
    /// The query of a per-entity or per-table system, else null.
    QueryState* rows() const { return rows_.get(); }
    bool conditional() const { return !conditions_.empty(); }
    /// Whether an interval, a count of frames or a condition can hold it back.
    bool paced() const { return options_.interval > 0 || options_.every > 1 || conditional(); }
    bool on_main_thread() const;
    bool splits_rows() const { return options_.multi_threaded && !options_.main_thread; }

    // Setting up

    /// Throws, and changes nothing, if the options contradict each other or the parameters.
    void set_options(SystemOptions options);
    void add_condition(SystemFunction condition);
    /// Makes its queries in `world`, and forgets any other world.
    void bind(World& world);
    [[noreturn]] void refuse(const std::string& reason) const;
    /// One that it needs and the world lacks, or null.
    const Resource* missing_resource() const;
    void require_resources() const;

    // A run is `start`, and if that says so, `run` or every slice once.

    /// Whether it is enabled and due, and has rows. Throws what a condition throws.
    bool start(const Pass& pass) {
        if (!enabled) return false;
        call_.dt = pass.dt;
        if (!simple_ && !prepare(pass)) return false;
        return select_rows();
    }
    /// The same, enabled and due or not.
    bool start_by_hand(const Pass& pass);
    /// All its rows, on the main thread.
    void run(const Pass& pass) const {
        if (pass.runtime.tracer) [[unlikely]]
            run_traced(pass);
        else
            call_on_all_rows(call_);
    }
    /// Gets ready to run in `count` slices of about as many rows each, on any threads.
    void split(std::uint32_t count);
    /// Returns the number of rows. `gate` makes its spawns wait their turn for ids.
    std::size_t run_slice(std::uint32_t slice, IdGate& gate) const;
    /// Whether `start` last declined because it was not due.
    bool held_back() const { return held_back_; }

    bool has_queued_commands() const;
    /// In the order of the slices. The first error is thrown at the end.
    void apply_commands();
    void discard_commands();

    /// Covers how long it has waited, if it is paced.
    std::uint64_t hash() const;

    Entity entity;
    bool enabled = true;
    bool removed = false;
    bool running = false; ///< whenever code with the whole world could try to run it again

private:
    friend class Binder;

    struct Condition {
        SystemFunction function;
        std::vector<void*> states;
    };
    /// Where a slice begins.
    struct Cut {
        std::size_t run;
        std::uint32_t row;
    };

    void check(const SystemOptions& options) const;
    void bind(Condition& condition);
    bool bound() const { return !world_lifetime_.expired(); }
    void update();
    bool prepare(const Pass& pass);
    void prepare_params(const Pass& pass);
    bool due(const Pass& pass);
    bool select_rows() {
        if (!rows_) return true;
        rows_->refresh();
        if (rows_->watched()) [[unlikely]]
            for (const Run& run : rows_->runs()) rows_->mark_written(run, run.end);
        return !rows_->runs().empty();
    }
    void call_on_all_rows(const Call& call) const {
        const std::span<const Run> runs = rows_ ? rows_->runs() : std::span<const Run>();
        function_(call, runs.data(), runs.data() + runs.size());
    }
    void run_traced(const Pass& pass) const;

    bool simple_ = true; // no pacing, random numbers or further queries
    bool held_back_ = false;
    std::unique_ptr<QueryState> rows_;
    Call call_;
    SystemFunction function_;

    std::weak_ptr<const void> world_lifetime_; // a Schedule may outlive its world
    std::string name_;
    std::uint64_t name_hash_;
    std::uint64_t* revision_;
    SystemOptions options_;
    Declared declared_;
    std::vector<void*> states_;
    std::vector<Condition> conditions_;
    std::vector<std::unique_ptr<CommandBuffer>> buffers_; // one for each slice
    std::vector<Cut> cuts_;

    double waited_ = 0;        // since it last ran
    double into_interval_ = 0; // since it was last due
    std::uint32_t into_every_ = 0;
    std::uint64_t random_frame_ = 0;
    std::uint64_t runs_in_frame_ = 0;
};

} // namespace orrery::detail
