#pragma once

#include <orrery/ecs/detail/command_buffer.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace orrery::detail {

/// The queue behind a world's Inbox handles, which share it with the world.
class Mailbox {
public:
    /// Takes over the closure. False once closed.
    bool post(const ClosureType& type, void* closure);
    /// Does what has come so far. One that throws does not stop the others: the first error is thrown at the end.
    void drain(World& world);
    /// Drops what waits, and refuses more.
    void close();

    std::atomic<int> references = 0;

private:
    struct Work {
        void (*call)(void*, World&);
        std::unique_ptr<void, void (*)(void*)> closure;
    };

    std::vector<Work> take();

    std::atomic<bool> has_work_ = false; // so that a frame with none takes no lock
    std::mutex mutex_;
    std::vector<Work> queue_;
    bool closed_ = false;
};

} // namespace orrery::detail
