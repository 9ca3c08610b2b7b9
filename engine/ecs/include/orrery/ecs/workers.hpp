#pragma once

#include <orrery/ecs/detail/param.hpp>

#include <cstddef>

namespace orrery {

inline constexpr unsigned max_threads = 256;

/// The world's threads, for work that is not a loop over rows. A system takes it as a parameter.
class Workers {
public:
    explicit Workers(World& world) : world_(&world) {}

    /// Calls `function(begin, end)` for each `grain` indices below `count`, on any thread, and returns when all are
    /// done. The ranges do not depend on the number of threads. If some throw, the lowest one's exception is thrown.
    /// `function` may not queue commands or publish events, nor go through the World: hand it spans or a SubWorld.
    template <class F>
    void parallel_for(std::size_t count, std::size_t grain, const F& function) const {
        run(count, grain, &function, [](const void* erased, std::size_t begin, std::size_t end) {
            (*static_cast<const F*>(erased))(begin, end);
        });
    }

private:
    void run(std::size_t count, std::size_t grain, const void* function,
             void (*call)(const void*, std::size_t, std::size_t)) const;

    World* world_;
};

template <>
struct detail::Param<Workers> : SharedParam<void> {
    static Workers fetch(void*, const Call& call, Entity) { return Workers(*call.world); }
};

} // namespace orrery
