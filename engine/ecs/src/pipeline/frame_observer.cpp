#include "pipeline/runtime.hpp"

#include <orrery/ecs/frame_observer.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {

FrameObserver::FrameObserver(World& world) : world_(&world) {
    world.database().require_unlocked("observe frames");
    world.runtime().observers.push_back(this);
}

FrameObserver::~FrameObserver() {
    std::erase(world_->runtime().observers, this);
}

Inbox FrameObserver::replay_inbox() const {
    return world_->runtime().replay_inbox;
}

} // namespace orrery
