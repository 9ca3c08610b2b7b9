#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/type_info.hpp>

#include <memory>
#include <span>
#include <vector>

namespace orrery {

class World;

/// Hears of all that comes and goes in the game's entities, and lists what was handed out for writing. It is for tools:
/// while there is one, structural changes are made one by one. It must not outlive its world.
class ChangeWatch {
public:
    struct Write {
        Entity entity;
        ComponentId component;
    };

    explicit ChangeWatch(World& world);
    ChangeWatch(const ChangeWatch&) = delete;
    ChangeWatch& operator=(const ChangeWatch&) = delete;
    virtual ~ChangeWatch();

    /// Begins to listen to the components that the world has learnt since, calling `given` for each of their values,
    /// and to the writes that were asked for. It does nothing inside a loop, or while systems run side by side.
    void catch_up();
    /// From the next `catch_up`.
    void watch_writes(ComponentId component);
    /// Appends what was handed out for writing since the last call of either. Linear in that.
    void take_writes(std::vector<Write>& out);
    /// The same for these entities alone. It takes no time for the rows that loops have covered.
    void take_writes(std::span<const Entity> among, std::vector<Write>& out);

protected:
    // These may read the world and not change it. An entity with no component comes and goes unheard.

    /// After a value is spawned with its entity, added, or replaced whole.
    virtual void given(Entity entity, ComponentId component) = 0;
    virtual void removing(Entity entity, ComponentId component) = 0;
    /// Once or more, while all its values are there, and after its descendants have gone.
    virtual void despawning(Entity entity) = 0;
    /// Before a snapshot replaces the entities.
    virtual void restoring() = 0;

private:
    class Listener;
    class Log;

    World* world_;
    std::vector<std::unique_ptr<Listener>> listeners_; // by component
    std::vector<std::unique_ptr<Log>> logs_;
    std::vector<ComponentId> logged_; // those past `logs_` are still to get theirs
};

} // namespace orrery
