#pragma once

#include "pipeline/sequence.hpp"
#include "pipeline/system_list.hpp"

#include <orrery/ecs/time.hpp>

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace orrery::detail {

struct PipelineImage;

/// A world's phases and systems, and how a frame goes through them. It observes their tags, to hear of despawns.
class Pipeline final : ComponentObserver {
public:
    explicit Pipeline(World& world);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline();

    System& add_system(std::string_view name, SystemFunction function);
    void add_flush(Phase phase);
    Phase add_phase(std::string_view name, Phase after);

    Entity find_system(std::string_view name) const;
    Phase find_phase(std::string_view name) const;
    /// Throws unless the entity is one.
    System& system(Entity entity) const;
    /// Of a system or a phase.
    bool& enabled(Entity entity);

    void build();
    void progress(double dt);
    std::vector<PipelineStep> describe();
    SystemInfo describe(const System& system);
    Waits waits_of(const System& system);
    std::uint64_t hash() const;
    void save(PipelineImage& image) const;
    /// Gives the pipeline the systems that it had when the image was taken, as far as OnStart decides that.
    void match_start(const PipelineImage& image);
    void restore(const PipelineImage& image);

    Runtime runtime;
    std::vector<void (*)(World&)> modules;

private:
    struct PhaseNode {
        Phase phase;
        std::string name;
        const PhaseNode* after; // null for a built-in one
        Phase built_in;         // the one that it runs with
        bool enabled = true;

        bool runs() const { return enabled && (!after || after->runs()); }
    };
    struct PlannedPhase {
        const PhaseNode* node;
        Sequence sequence;
    };
    /// The phases that have systems, in order.
    using Plan = std::vector<PlannedPhase>;

    Entity spawn(std::string_view name, Component& tag);
    PhaseNode* node(Entity entity);
    /// With `start_only`, of just the OnStart systems that have not run.
    Plan make_plan(bool start_only = false);
    /// The frame's own plan while that is up to date, or else one that is made in `spare`.
    const Plan& current_plan(Plan& spare);
    void require_resources();
    void update_plan();
    void run_frame(double dt);
    void run_watched_frame(double dt);
    /// Tells the probes why these do not run.
    void leave_out(std::span<const PlannedPhase> phases, Turn::Outcome why) const;
    void run_start(std::uint64_t frame, double dt);
    void run_fixed_steps(std::span<PlannedPhase> phases, std::uint64_t frame, double dt, TimeSettings settings);
    void run(PlannedPhase& phase, std::uint64_t frame, double dt);

    void check_value(Entity entity, const void* value) const override;
    void check_despawn(Entity entity) const override;
    void removing(Entity entity, const Component& component) override;

    World* world_;
    SystemList systems_;
    std::map<Entity, System*> systems_by_entity_;
    std::deque<PhaseNode> phases_;
    Plan plan_;
    std::uint64_t planned_revision_ = 0;
    bool started_ = false;
    std::vector<Entity> made_at_start_; // systems
    bool starting_ = false;
};

} // namespace orrery::detail
