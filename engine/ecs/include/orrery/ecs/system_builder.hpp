#pragma once

#include <orrery/ecs/detail/system_function.hpp>
#include <orrery/ecs/phase.hpp>

#include <string_view>

namespace orrery {

class Filter;

namespace detail {
class SystemList;
}

/// Sets a new system's options. Changes to its place or its threads take effect from the next frame.
class SystemBuilder {
public:
    explicit SystemBuilder(detail::System& system);

    /// The system's entity; null in a Schedule.
    Entity id() const { return entity_; }
    operator Entity() const { return id(); }

    // Where

    SystemBuilder& phase(Phase phase);
    /// Right before or after the named system, in its phase. That one may be made later.
    SystemBuilder& before(std::string_view other);
    SystemBuilder& after(std::string_view other);
    /// In no phase: it runs only through `World::run`.
    SystemBuilder& manual();

    // When. These combine: all must agree.

    /// Once in each such span of simulated time, without drift, and at most once a frame.
    SystemBuilder& interval(double seconds);
    /// On every Nth frame; in FixedUpdate, every Nth step.
    SystemBuilder& every(std::uint32_t frames);
    /// Only when `condition` returns true. It takes read-only parameters as a per-frame system does, and is asked
    /// just before the system would run.
    template <class F>
    SystemBuilder& run_if(F condition) {
        return add_condition(detail::make_condition(std::move(condition)));
    }

    /// Gives `filter` to each of the system's tracked sets that lists the components it tests. Throws if none does.
    SystemBuilder& filter(const Filter& filter);

    /// For a system that keeps a picture of the world outside snapshots, such as a renderer's lists. Its tracked sets
    /// and change filters are not saved: they report a restore as they would any other change.
    SystemBuilder& mirrors();

    // On which threads

    /// Promises that rows are independent, so they may be split over the workers. A function that captures state still
    /// keeps its order among the others that do, unless it is also `thread_safe`. Throws if the system takes no rows,
    /// or writes anything that rows would share.
    SystemBuilder& multi_threaded();
    /// Promises that what the function captures is not shared with other systems, so it may run on any thread.
    SystemBuilder& thread_safe();
    /// Only on the thread that runs the frame, and in order with the other such systems. A function that captures
    /// state gets this by default; one that uses a global or prints must ask for it.
    SystemBuilder& main_thread();

private:
    SystemBuilder& add_condition(detail::SystemFunction condition);
    SystemBuilder& anchor(std::string_view other, bool after);

    /// Throws if it has been removed.
    detail::System& system() const;

    detail::SystemList* list_;
    std::uint64_t serial_;
    Entity entity_;
};

} // namespace orrery
