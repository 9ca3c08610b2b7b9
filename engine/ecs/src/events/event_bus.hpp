#pragma once

#include "events/channel.hpp"
#include "probe/open_step.hpp"

#include <memory>
#include <vector>

namespace orrery::detail {

/// A world's channels, and the order in which their events reach callbacks.
class EventBus {
public:
    explicit EventBus(const Probes& probes) : probes_(&probes) {}
    EventBus(const EventBus&) = delete;
    EventBus& operator=(const EventBus&) = delete;
    ~EventBus();

    /// Made when first asked for.
    const std::shared_ptr<Channel>& channel(Database& database, const EventType& type);
    /// Null if there is none yet.
    const Channel* find(const Database& database, const EventType& type) const;

    const std::vector<std::shared_ptr<Channel>>& channels() const { return channels_; }
    /// Forgets the events that a frame which threw left for callbacks.
    void drop_undelivered() { undelivered_.clear(); }

    /// Queues for callbacks the events of a channel before `end` that are not queued yet.
    void announce(Channel& channel, std::uint64_t end);
    bool has_undelivered() const { return !undelivered_.empty(); }
    /// Calls the callbacks, also for the events that they publish. One that throws does not stop the others: the first
    /// error is thrown at the end. From inside a callback it does nothing.
    void deliver();
    bool delivering() const { return delivering_; }
    /// See Channel::trim.
    void trim(bool frame_ended);

private:
    struct Batch {
        Channel* channel;
        std::uint64_t end;
    };

    const Probes* probes_;
    std::vector<std::shared_ptr<Channel>> channels_;
    std::vector<Batch> undelivered_;
    bool delivering_ = false;
};

/// One `Publish` parameter: an outbox for each slice, emptied into the channel in order when the system is done.
class Publisher final : public ParamState {
public:
    explicit Publisher(std::shared_ptr<Channel> channel);

    void split(std::uint32_t slices) override;
    void after_run(bool succeeded) override;
    /// Keeps the order between its events and those of its system's other publishers.
    void stamp_events();
    /// Queues for callbacks the events of one system's last run. The main thread calls it for each system in order.
    static void announce(std::span<Publisher* const> publishers, EventBus& bus);

    std::vector<Outbox> outboxes;

private:
    struct Stamped {
        std::pair<std::size_t, std::uint64_t> order; // the slice, and the stamp
        Channel* channel;
        std::uint64_t end;
    };

    std::shared_ptr<Channel> channel_;
    std::uint64_t published_until_ = 0;
    std::vector<Stamped> stamped_;
};

/// What a Subscription points to.
class Subscriber {
public:
    std::weak_ptr<Listener> listener;
};

} // namespace orrery::detail
