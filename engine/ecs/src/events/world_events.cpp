// Events outside systems: publishing, reading and subscribing.
#include "pipeline/runtime.hpp"

#include <orrery/ecs/world.hpp>

namespace orrery {

void World::publish(const detail::EventType& type, void* event) {
    database().require_unlocked("publish an event");
    detail::EventBus& bus = runtime().events;
    detail::Channel& channel = *bus.channel(database(), type);
    channel.push(event);
    bus.announce(channel, channel.end());
    if (runtime().depth != 0 || bus.delivering()) return;
    bus.deliver();
    channel.trim(false); // a program may publish for ever and never run a frame
}

Subscription World::subscribe(const detail::EventType& type, const detail::Callback& callback) {
    auto listener = std::make_shared<detail::Listener>(callback, 0);
    database().require_unlocked("subscribe to an event");
    detail::Channel& channel = *runtime().events.channel(database(), type);
    listener->first = channel.end();
    channel.listeners.push_back(listener);
    return Subscription(new detail::Subscriber{listener});
}

void World::name_event(const detail::EventType& type, std::string_view name) {
    runtime().events.channel(database(), type);
    database().resource(*type.channel).name = name;
}

detail::EventRange World::unread_events(const detail::EventType& type) const {
    const detail::Channel* const channel = runtime().events.find(database(), type);
    return channel ? channel->unread() : detail::EventRange{};
}

Inbox World::inbox() const {
    return runtime().inbox;
}

void Subscription::cancel() noexcept {
    if (const auto listener = subscriber_ ? subscriber_->listener.lock() : nullptr) listener->cancelled = true;
    detach();
}

void Subscription::detach() noexcept {
    delete std::exchange(subscriber_, nullptr);
}

namespace detail {

Reader* make_reader(World& world, const EventType& type) {
    world.database().require_unlocked("make an event reader");
    return new Reader(world.runtime().events.channel(world.database(), type), nullptr, world.database());
}

EventRange read_events(Reader* reader) {
    if (!reader) throw Error("an event reader is used after it was moved from");
    return reader->read();
}

void destroy_reader(Reader* reader) noexcept {
    delete reader;
}

} // namespace detail
} // namespace orrery
