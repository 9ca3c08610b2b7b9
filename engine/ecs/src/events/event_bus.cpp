#include "events/event_bus.hpp"

#include "pipeline/failure.hpp"

#include <utility>

namespace orrery::detail {

EventBus::~EventBus() {
    for (const auto& channel : channels_) {
        channel->world_destroyed();
        std::exchange(channel->listeners, {});
    }
}

const std::shared_ptr<Channel>& EventBus::channel(Database& database, const EventType& type) {
    Resource& slot = database.resource(*type.channel);
    for (const auto& channel : channels_)
        if (channel->slot() == &slot) return channel;
    // The slot is named for Events<E>, and the channel is to be named for E.
    const std::size_t begin = slot.name.find('<') + 1;
    slot.name = slot.name.substr(begin, slot.name.find_last_not_of(' ', slot.name.size() - 2) + 1 - begin);
    return channels_.emplace_back(std::make_shared<Channel>(type.value->info, slot));
}

const Channel* EventBus::find(const Database& database, const EventType& type) const {
    const Resource* const slot = database.find(*type.channel);
    for (const auto& channel : channels_)
        if (channel->slot() == slot) return channel.get();
    return nullptr;
}

void EventBus::announce(Channel& channel, std::uint64_t end) {
    if (end <= channel.delivered) return;
    if (!undelivered_.empty() && undelivered_.back().channel == &channel)
        undelivered_.back().end = end;
    else if (channel.listeners.empty())
        channel.delivered = end;
    else
        undelivered_.push_back({&channel, end});
}

void EventBus::deliver() {
    if (std::exchange(delivering_, true)) return;
    std::exception_ptr first_error;
    for (; !undelivered_.empty(); undelivered_.pop_front()) {
        Channel& channel = *undelivered_.front().channel;
        for (; channel.delivered < undelivered_.front().end; ++channel.delivered) {
            // By index, as a callback may subscribe another.
            for (std::size_t i = 0; i < channel.listeners.size(); ++i) {
                const Listener& listener = *channel.listeners[i];
                if (listener.cancelled || channel.delivered < listener.first) continue;
                try {
                    listener.callback.call(listener.callback.function, channel.at(channel.delivered));
                } catch (...) {
                    if (!first_error) first_error = with_context("a callback for the event " + channel.slot()->name);
                }
            }
        }
    }
    delivering_ = false;
    if (first_error) std::rethrow_exception(first_error);
}

void EventBus::end_frame() {
    if (delivering_) return;
    for (const auto& channel : channels_) channel->trim(true);
}

Publisher::Publisher(std::shared_ptr<Channel> channel) : channel_(std::move(channel)) {
    split(1);
}

void Publisher::split(std::uint32_t slices) {
    while (outboxes.size() < slices) outboxes.emplace_back(channel_->type());
}

void Publisher::after_run(bool succeeded) {
    for (Outbox& outbox : outboxes) {
        for (std::size_t i = 0; succeeded && i < outbox.size; ++i) channel_->push(outbox.values.at(i));
        outbox.values.destroy(0, std::exchange(outbox.size, 0));
    }
    published_until_ = channel_->end();
}

void Publisher::announce(EventBus& bus) {
    bus.announce(*channel_, std::exchange(published_until_, 0));
}

} // namespace orrery::detail
