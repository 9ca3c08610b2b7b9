#pragma once

#include <orrery/ecs/store.hpp>

#include <vector>

namespace orrery {
namespace detail {
class WriteLog;
}

/// Collects the entities whose value of one component was added, set, handed out as `T&`, or written through a `Mut`.
/// A component without a log pays nothing. With one, a loop over a table pays a constant, outside the loop.
class ChangeLog {
public:
    ChangeLog(Store& store, ComponentId component);
    ChangeLog(const ChangeLog&) = delete;
    ChangeLog& operator=(const ChangeLog&) = delete;
    /// It may outlive the world.
    ~ChangeLog();

    /// Those written since the last call that still have the component, each once, by rising slot.
    /// The time taken follows their number. Call it between frames, or from a whole-world system.
    std::vector<Entity> take();

private:
    detail::WriteLog* log_; // owned
};

} // namespace orrery
