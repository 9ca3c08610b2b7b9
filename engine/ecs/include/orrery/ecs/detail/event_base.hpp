// Events with the types erased.
#pragma once

#include <orrery/ecs/detail/buffer.hpp>

#include <cstdint>
#include <vector>

namespace orrery {
class World;
template <class E>
class Events;
} // namespace orrery

namespace orrery::detail {

class Channel;
class Reader;
class Subscriber;

struct EventType {
    const ComponentType* value;
    const ResourceType* channel; ///< what the scheduler orders its publishers and readers by
};

template <class E>
inline constexpr EventType event_type{&component_type<E>, &resource_type<Events<E>>};

/// Events by their numbers, which count up for ever in each channel.
struct EventRange {
    const Channel* channel = nullptr;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t missed = 0;
};

/// Throws if it is no longer kept.
void* event_at(const Channel& channel, std::uint64_t number);

/// What one slice of one system has published so far.
struct alignas(64) Outbox {
    explicit Outbox(const TypeInfo& type) : values(type) {}

    template <class E>
    void push(E& event) {
        if (size == values.capacity()) [[unlikely]]
            values.reserve(grown(size, size + 1), size);
        if constexpr (!is_tag<E>) ::new (values.at(size)) E(static_cast<E&&>(event));
        ++size;
        if (stamped) stamp();
    }

    void stamp();

    Buffer values;
    std::size_t size = 0;
    /// In a system that publishes several types, each event gets a number that rises within the slice.
    bool stamped = false;
    std::vector<std::uint64_t> stamps;
};

/// A function of an event, owned.
struct Callback {
    void* function;
    void (*call)(void* function, void* event);
    void (*destroy)(void* function);
};

// For a reader that no system owns.
Reader* make_reader(World& world, const EventType& type);
EventRange read_events(Reader* reader);
void destroy_reader(Reader* reader) noexcept;

} // namespace orrery::detail
