#pragma once

#include "pipeline/declared.hpp"
#include "pipeline/runtime.hpp"

#include <orrery/ecs/detail/system_function.hpp>
#include <orrery/ecs/filter.hpp>
#include <orrery/ecs/phase.hpp>

#include <memory>
#include <string>
#include <vector>

namespace orrery::detail {

class SystemList;
struct SystemImage;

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

/// One system: its function, its options, and how one run of it goes.
class System {
public:
    System(std::string name, SystemFunction function, SystemList& siblings);

    const std::string& name() const { return name_; }
    /// The list that it is in.
    SystemList& siblings() const { return *siblings_; }
    /// The system of that name in its list, or failing that in its world's pipeline, or null.
    const System* find_peer(std::string_view name) const;
    SystemForm form() const { return function_.type().form; }
    const SystemOptions& options() const { return options_; }
    const Declared& declared() const { return declared_; }
    const Params& params() const { return params_; }
    /// The query of a per-entity or per-table system, else null.
    QueryState* rows() const { return rows_.get(); }
    bool conditional() const { return !conditions_.empty(); }
    /// Whether an interval, a count of frames or a condition can hold it back.
    bool paced() const { return options_.interval > 0 || options_.every > 1 || conditional(); }
    /// Whether it may share state that the scheduler cannot see, and so runs in order with all others that may.
    bool keeps_order() const;
    bool on_main_thread() const { return keeps_order() && !splits_rows(); }
    bool splits_rows() const { return options_.multi_threaded && !options_.main_thread; }
    /// Whether it will not run until someone enables it or its phase, or it has rows.
    bool dormant() const { return !enabled || phase_is_skipped || had_no_rows_; }

    // Setting up

    /// Throws, and changes nothing, if the options contradict each other or the parameters.
    void set_options(SystemOptions options);
    void add_condition(SystemFunction condition);
    /// For each of its tracked sets that lists what the filter tests. Throws if there is none.
    void add_filter(const Filter& filter);
    /// Makes its queries in `world`, and forgets any other world.
    void bind(World& world);
    [[noreturn]] void refuse(const std::string& reason) const;
    /// One that it needs and the world lacks, or null.
    const Resource* missing_resource() const;
    void require_resources() const;

    // A run is `start`, and if that says so, either `run`, or `split`, calls that cover its rows, and `finish`.

    /// Whether it is enabled and due, and has rows. Throws what a condition throws.
    bool start(const Pass& pass) {
        if (!enabled) return false;
        call_.dt = pass.dt;
        return simple_ ? select_rows() : start_slowly(pass);
    }
    /// The same, enabled and due or not.
    bool start_by_hand(const Pass& pass);
    /// Whether `start` last declined because it was not due.
    bool held_back() const { return held_back_; }
    /// Why `start` has just declined.
    Turn why_skipped() const;
    /// All its rows on the main thread, and `finish`.
    void run(const Pass& pass) {
        if (simple_ && !pass.runtime.tracer) [[likely]]
            call(call_, runs());
        else
            run_slowly(pass);
    }
    /// Both, for a system whose last run left nothing to do but call it again. False if this is not such a run.
    bool run_again(std::uint64_t database_version, double dt) {
        if (steady_version_ != database_version || !enabled) return false;
        call_.dt = dt;
        function_(call_, steady_runs_.data(), steady_runs_.data() + steady_runs_.size());
        return true;
    }
    /// After `start` has said yes.
    void note_if_steady(std::uint64_t database_version) {
        steady_version_ = simple_ && !(rows_ && rows_->watched()) ? database_version : 0;
        steady_runs_ = runs();
    }
    /// Gets ready to be called in so many slices, on any threads.
    void split(std::uint32_t slices);
    Call call_for(std::uint32_t slice) const;
    /// None if it takes no rows.
    std::span<const Run> runs() const { return rows_ ? rows_->runs() : std::span<const Run>(); }
    void call(const Call& call, std::span<const Run> runs) const {
        function_(call, runs.data(), runs.data() + runs.size());
    }
    void finish(bool succeeded);

    bool has_queued_commands() const;
    /// In the order of the slices. The first error is thrown at the end.
    void apply_commands();
    void discard_commands();
    /// Appends those that wait.
    void list_commands(std::vector<QueuedCommand>& out) const;

    /// Covers how long it has waited, if it is paced.
    std::uint64_t hash() const;
    /// Adds to the list, unless it is as it was made.
    void save(std::vector<SystemImage>& images) const;
    void restore(const SystemImage& image);

    Entity entity;
    std::string owner_of_logs; ///< its name, unless they are not to be saved
    std::uint64_t serial = 0;  ///< never used twice in its list
    bool enabled = true;
    bool phase_is_skipped = false;
    bool had_start = false; ///< in OnStart: whether its turn has come and gone
    bool removed = false;
    bool running = false; ///< whenever code with the whole world could try to run it again

private:
    friend class Binder;

    struct Condition {
        SystemFunction function;
        Params params;
    };

    void check(const SystemOptions& options) const;
    void bind(Condition& condition);
    void bind(const Filter& filter);
    bool bound() const { return !world_lifetime_.expired(); }
    void update();
    bool start_slowly(const Pass& pass);
    bool due(const Pass& pass);
    bool conditions_hold();
    void key_random(const Pass& pass);
    bool prepare_params();
    bool select_rows() {
        if (!rows_) return true;
        rows_->refresh();
        if (rows_->watched()) [[unlikely]]
            for (const Run& run : rows_->runs()) rows_->mark_written(run, run.end);
        return !rows_->runs().empty();
    }
    void run_slowly(const Pass& pass);

    bool simple_ = true; // no pacing, random numbers, further queries or parameters with state
    bool held_back_ = false;
    bool had_no_rows_ = false;
    std::uint64_t steady_version_ = 0;
    std::span<const Run> steady_runs_;
    std::unique_ptr<QueryState> rows_;
    Call call_;
    SystemFunction function_;

    std::weak_ptr<const void> world_lifetime_; // a Schedule may outlive its world
    std::string name_;
    std::uint64_t name_hash_;
    SystemList* siblings_;
    SystemOptions options_;
    Declared declared_;
    Params params_;
    std::vector<std::unique_ptr<ParamState>> row_filters_; // the Changed and Added of `rows_`
    bool tracks_in_function_ = false;
    std::vector<Condition> conditions_;
    std::vector<Filter> filters_;
    std::vector<std::unique_ptr<CommandBuffer>> buffers_; // one for each slice

    double waited_ = 0;        // since it last ran
    double into_interval_ = 0; // since it was last due
    std::uint32_t into_every_ = 0;
    std::uint32_t conditions_asked_ = 0; // in its last turn
    bool applying_commands_ = false;
    std::uint64_t random_frame_ = 0;
    std::uint64_t runs_in_frame_ = 0;
};

} // namespace orrery::detail
