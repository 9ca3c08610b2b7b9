#pragma once

#include <orrery/ecs/detail/command_buffer.hpp>
#include <orrery/ecs/detail/event_base.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace orrery::detail {

/// The queue behind a world's Inbox handles, which share it with the world.
class Mailbox {
public:
    /// Takes over the closure. With an `event`, that is a value of it. False once closed.
    bool post(const ClosureType& type, void* closure, const EventType* event);
    /// Does what has come so far. One that throws does not stop the others: the first error is thrown at the end.
    void drain(World& world, bool with_events) {
        if (has_work_) [[unlikely]]
            do_work(world, with_events);
    }
    /// Drops what waits, and refuses more.
    void close();

    std::atomic<int> references = 0;

private:
    struct Work {
        void (*call)(void*, World&);
        std::unique_ptr<void, void (*)(void*)> closure;
        const EventType* event;
    };

    void do_work(World& world, bool with_events);
    std::vector<Work> take();

    std::atomic<bool> has_work_ = false; // so that a frame with none takes no lock
    std::mutex mutex_;
    std::vector<Work> queue_;
    bool closed_ = false;
};

} // namespace orrery::detail
