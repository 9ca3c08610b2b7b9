#pragma once

#include <orrery/ecs/system_builder.hpp>

#include <vector>

namespace orrery {

/// A list of systems without phases, which runs on a world's threads with the same promise of one result.
/// Commands apply only at a `flush()` and at the end. Its systems are not entities.
class Schedule {
public:
    Schedule();
    Schedule(Schedule&& other) noexcept;
    Schedule& operator=(Schedule&& other) noexcept;
    ~Schedule();

    /// As `World::system`, but there is no phase to name.
    template <class F>
    SystemBuilder system(std::string_view name, F function) {
        return add_system(name, detail::make_system(std::move(function)));
    }
    template <auto function>
    SystemBuilder system(std::string_view name) {
        return system(name, detail::Inlined<function>{});
    }
    /// Adds a sync point after the systems so far.
    void flush();

    /// Binds the systems to a world, and checks them. Executing does so when it must; going to another world starts
    /// afresh, so keep one schedule for each world that runs often.
    void build(World& world);
    /// Runs the systems once, within the world's current frame. A whole-world system may do so.
    void execute(World& world);
    /// Advances the world's Time by a frame of `dt` seconds, and runs the systems once.
    void execute(World& world, double dt);

    /// The systems and sync points, in order.
    std::vector<PipelineStep> steps(World& world);

private:
    struct State;

    SystemBuilder add_system(std::string_view name, detail::SystemFunction function);

    State* state_; // owned
};

} // namespace orrery
