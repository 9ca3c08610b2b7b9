#include "events/event_bus.hpp"

#include "pipeline/failure.hpp"
#include "storage/first_error.hpp"

#include <algorithm>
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
        undelivered_.back().end = std::max(undelivered_.back().end, end);
    else if (channel.listeners.empty())
        channel.delivered = end;
    else
        undelivered_.push_back({&channel, end});
}

void EventBus::deliver() {
    if (std::exchange(delivering_, true)) return;
    FirstError error;
    // All by index, as a callback may publish, or subscribe another.
    for (std::size_t batch = 0; batch < undelivered_.size(); ++batch) {
        Channel& channel = *undelivered_[batch].channel;
        for (; channel.delivered < undelivered_[batch].end; ++channel.delivered) {
            for (std::size_t i = 0; i < channel.listeners.size(); ++i) {
                const Listener& listener = *channel.listeners[i];
                if (listener.cancelled || channel.delivered < listener.first) continue;
                try {
                    as_step(
                        *probes_, [&] { return ProbeStep{ProbeStep::Kind::Callback, channel.slot()->name}; },
                        [&] { listener.callback.call(listener.callback.function, channel.at(channel.delivered)); });
                } catch (...) {
                    error.keep(with_context("a callback for the event " + channel.slot()->name));
                }
            }
        }
    }
    undelivered_.clear();
    delivering_ = false;
    error.raise();
}

void EventBus::trim(bool frame_ended) {
    if (delivering_) return;
    for (const auto& channel : channels_) channel->trim(frame_ended);
}

Publisher::Publisher(std::shared_ptr<Channel> channel) : channel_(std::move(channel)) {
    split(1);
}

void Outbox::stamp() {
    static thread_local std::uint64_t last = 0; // a slice stays on one thread
    stamps.push_back(++last);
}

void Publisher::stamp_events() {
    outboxes.front().stamped = true;
}

void Publisher::split(std::uint32_t slices) {
    while (outboxes.size() < slices) outboxes.emplace_back(channel_->type());
    for (Outbox& outbox : outboxes) outbox.stamped = outboxes.front().stamped;
}

void Publisher::after_run(bool succeeded) {
    for (std::size_t slice = 0; slice < outboxes.size(); ++slice) {
        Outbox& outbox = outboxes[slice];
        for (std::size_t i = 0; succeeded && i < outbox.size; ++i) {
            channel_->push(outbox.values.at(i));
            if (outbox.stamped && !channel_->listeners.empty())
                stamped_.push_back({{slice, outbox.stamps[i]}, channel_.get(), channel_->end()});
        }
        outbox.values.destroy(0, std::exchange(outbox.size, 0));
        outbox.stamps.clear();
    }
    published_until_ = channel_->end();
}

void Publisher::announce(std::span<Publisher* const> publishers, EventBus& bus) {
    if (publishers.empty()) return;
    std::vector<Stamped>& all = publishers.front()->stamped_;
    for (Publisher* other : publishers.subspan(1)) {
        all.insert(all.end(), other->stamped_.begin(), other->stamped_.end());
        other->stamped_.clear();
    }
    std::ranges::sort(all, {}, &Stamped::order);
    for (const Stamped& event : all) bus.announce(*event.channel, event.end);
    all.clear();
    for (Publisher* one : publishers) bus.announce(*one->channel_, std::exchange(one->published_until_, 0));
}

} // namespace orrery::detail
