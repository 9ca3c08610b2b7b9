#pragma once

#include <orrery/ecs/detail/event_base.hpp>
#include <orrery/ecs/detail/param.hpp>
#include <orrery/ecs/detail/piece.hpp>

#include <utility>

namespace orrery {

/// How many events of a type wait for a system that is disabled. Older ones are dropped, and counted in `missed()`.
inline constexpr std::uint64_t max_event_backlog = 65'536;

/// As a system's parameter, the events of type E that were published since it last ran, in serial order: by system,
/// then row, then as given. Each reader gets each event once. They stay valid until the frame ends.
template <class E>
class Events {
public:
    class Iterator {
    public:
        using value_type = E;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const detail::Channel* channel, std::uint64_t number) : channel_(channel), number_(number) {}

        const E& operator*() const { return detail::value_at<const E>(detail::event_at(*channel_, number_), 0); }
        const E* operator->() const { return &**this; }
        Iterator& operator++() {
            ++number_;
            return *this;
        }
        Iterator operator++(int) { return {channel_, number_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const detail::Channel* channel_ = nullptr;
        std::uint64_t number_ = 0;
    };

    explicit Events(const detail::EventRange& range) : range_(range) {}

    Iterator begin() const { return {range_.channel, range_.begin}; }
    Iterator end() const { return {range_.channel, range_.end}; }
    std::size_t size() const { return static_cast<std::size_t>(range_.end - range_.begin); }
    bool empty() const { return size() == 0; }
    /// How many before these were dropped while the system was disabled.
    std::uint64_t missed() const { return range_.missed; }

private:
    detail::EventRange range_;
};

/// As a system's parameter, publishes events: `died({entity})`. Later systems get them in the same frame, and earlier
/// ones in the next. A multi_threaded system may publish too.
template <class E>
class Publish {
public:
    explicit Publish(detail::Outbox& outbox) : outbox_(&outbox) {}

    void operator()(E event) const {
        detail::require_own_queue();
        outbox_->push(event);
    }

private:
    detail::Outbox* outbox_;
};

/// Reads events outside a system, from the time it is made. They are kept until it has, however long that takes.
template <class E>
class EventReader {
public:
    explicit EventReader(World& world) : reader_(detail::make_reader(world, detail::event_type<E>)) {}
    EventReader(EventReader&& other) noexcept : reader_(std::exchange(other.reader_, nullptr)) {}
    EventReader& operator=(EventReader&& other) noexcept {
        detail::destroy_reader(std::exchange(reader_, std::exchange(other.reader_, nullptr)));
        return *this;
    }
    ~EventReader() { detail::destroy_reader(reader_); }

    /// Those since the last call. They stay valid until the next call or the end of a frame.
    Events<E> read() { return Events<E>(detail::read_events(reader_)); }

private:
    detail::Reader* reader_;
};

/// Keeps a callback subscribed, until it is destroyed or cancelled. It may outlive its world.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    explicit Subscription(detail::Subscriber* subscriber) : subscriber_(subscriber) {}
    Subscription(Subscription&& other) noexcept : subscriber_(std::exchange(other.subscriber_, nullptr)) {}
    Subscription& operator=(Subscription other) noexcept {
        std::swap(subscriber_, other.subscriber_);
        return *this;
    }
    ~Subscription() { cancel(); }

    /// A callback may cancel itself.
    void cancel() noexcept;
    /// Leaves the callback subscribed for as long as the world lives.
    void detach() noexcept;

private:
    detail::Subscriber* subscriber_ = nullptr;
};

template <class E>
struct detail::Param<Events<E>> : SharedParam<EventRange> {
    static EventRange* bind(Binder& binder) { return &binder.reader(event_type<E>); }
    static Events<E> fetch(EventRange* range, const Call&, Entity) { return Events<E>(*range); }
};

template <class E>
struct detail::Param<Publish<E>> {
    using State = std::vector<Outbox>;
    using Source = Outbox;
    using Value = Publish<E>;
    static constexpr bool isolated = false;

    static State* bind(Binder& binder) { return &binder.outboxes(event_type<E>); }
    static Outbox* source(State* outboxes, const Call& call) { return &(*outboxes)[call.slice]; }
    static Publish<E> fetch(Outbox* outbox, const Call&, Entity) { return Publish<E>(*outbox); }
};

} // namespace orrery
