#pragma once

#include "debug/thread_timeline.hpp"

#include <orrery/ecs/inspect.hpp>

#include <set>

namespace orrery::editor {

class Context;

/// The phases, systems and sync points of a frame in order, each system's use of components and time, its switch, and
/// the threads' timeline.
class PipelinePane {
public:
    void draw(Context& context);

private:
    void refresh(Context& context);
    void draw_top_line();
    void draw_table(Context& context, float height);
    /// Returns whether its steps are to be shown.
    bool draw_phase(std::span<const PipelineStep> steps);
    void draw_system(Context& context, const SystemInfo& system);
    void draw_time(const std::string& system);
    bool passes(const SystemInfo& system) const;

    std::vector<PipelineStep> steps_;
    std::string fault_; // why there are none
    /// Taken a few times a second while the game runs, so that the figures can be read.
    FrameTimes times_;
    double next_refresh_ = 0;
    std::uint64_t generation_ = 0;
    double longest_ = 0;

    ThreadTimeline timeline_;
    std::string filter_;
    std::string chosen_;
    std::string halted_in_;
    std::set<std::string> folded_;
    bool reveal_ = false;
};

} // namespace orrery::editor
