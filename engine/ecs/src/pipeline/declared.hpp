// What binding a system's parameters to a world leaves behind.
#pragma once

#include <orrery/ecs/sub_world.hpp>

#include <memory>
#include <vector>

namespace orrery::detail {

class ChangeFilter;
class Publisher;

/// A component that a system's parameters name.
struct ComponentUse {
    const Component* component;
    Access access;
    QueryState* query; ///< null where it reaches every table, as a sub-world does

    bool writes() const { return is_write(access); }
};

/// A resource, or the channel of an event, which publishing writes.
struct ResourceUse {
    const Resource* resource = nullptr;
    bool writes = false;
    bool required = false;
    bool event = false;
};

/// All that a system's parameters and conditions declared.
struct Declared {
    std::vector<ComponentUse> components;
    std::vector<ResourceUse> resources;
    std::vector<const Component*> defers;   ///< what its commands add, set or remove
    std::vector<const Component*> sets;     ///< what they set
    std::vector<const Component*> cascades; ///< the local component of each
    std::vector<ChangeFilter*> change_filters;
    std::vector<Tracker*> trackers;
    std::vector<Publisher*> publishers;
    bool commands = false;
    bool random = false;
    bool tracks = false; ///< whether it looks at what changed
};

/// What the parameters of one function keep.
struct Params {
    std::vector<void*> slots; ///< `Call::states`
    std::vector<std::unique_ptr<QueryState>> queries;
    std::vector<std::unique_ptr<Reach>> reaches;
    std::vector<std::unique_ptr<ParamState>> states;

    void before_run() const {
        for (const auto& state : states) state->before_run();
        for (const auto& query : queries) query->refresh();
    }
    void after_run(bool succeeded) const {
        for (const auto& state : states) state->after_run(succeeded);
    }
};

} // namespace orrery::detail
