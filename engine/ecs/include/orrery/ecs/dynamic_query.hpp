#pragma once

#include <orrery/ecs/slice.hpp>
#include <orrery/ecs/store.hpp>

#include <span>

namespace orrery {

/// One term of a query that is put together at run time. Neighbouring `AnyOf` terms form one group.
struct DynamicTerm {
    ComponentId component;
    Presence presence = Presence::Required;
    Access access = Access::Read;
};

/// A query on component ids, for editors, scripts and components that are defined at run time.
/// It is cached like any other, and must not outlive its world.
class DynamicQuery {
public:
    /// Matching rows of one table.
    class Rows : public Slice {
    public:
        Rows(const detail::QueryState& state, const detail::Run& run) : Slice(run), state_(&state) {}

        /// The value of a term in one of these rows, or null if it has none. Those of a table component are an array.
        void* value(std::size_t term, std::size_t row = 0) const;

    private:
        const detail::QueryState* state_;
    };

    DynamicQuery(Store& store, std::span<const DynamicTerm> terms);

    /// Calls `function(const Rows&)` in order. Structural changes wait for the end, as in any loop.
    template <class F>
    void each(F&& function) {
        const detail::Loop loop(state_);
        for (const detail::Run& run : state_.runs()) {
            const detail::WrittenRun written(state_, run);
            function(Rows(state_, run));
        }
    }

    std::size_t size();
    bool contains(Entity entity) const { return state_.matches(entity); }
    std::vector<Entity> entities();

private:
    detail::QueryState state_;
};

} // namespace orrery
