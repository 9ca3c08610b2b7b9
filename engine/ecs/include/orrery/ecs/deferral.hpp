// For running other people's code, such as a script's, with the whole world.
#pragma once

#include <orrery/ecs/world.hpp>

#include <functional>

namespace orrery {

/// A queue of structural changes, which its owner applies. It may outlive its world only when empty.
class Deferral {
public:
    /// While one lives, spawning, despawning, adding, setting and removing through the world go into the queue.
    class Hold {
    public:
        explicit Hold(Deferral& deferral);
        Hold(const Hold&) = delete;
        ~Hold();

    private:
        detail::Database& database_;
        detail::CommandBuffer* previous_;
    };

    explicit Deferral(World& world) : world_(world), first_(world.database()), second_(world.database()) {}

    bool empty() const { return open_->empty(); }
    /// Carries the changes out, and any that they queue here in turn. One that throws does not stop the others: the
    /// first exception is thrown at the end. It does nothing inside a loop, a Hold or itself.
    void apply();
    /// Drops the changes after the world was restored, which has taken back the ids that they reserved.
    void forget();

private:
    World& world_;
    detail::CommandBuffer first_;
    detail::CommandBuffer second_;
    detail::CommandBuffer* open_ = &first_;
    bool applying_ = false;
};

/// For the life of the world, calls `function` just before an entity with that table component is despawned, while all
/// its values are there and after its children have gone. It may read and write values, and change the structure only
/// under a Deferral::Hold.
void before_despawn(World& world, ComponentId component, std::function<void(Entity)> function);

} // namespace orrery
