#pragma once

#include "events/event_bus.hpp"
#include "events/mailbox.hpp"
#include "pipeline/thread_pool.hpp"
#include "probe/open_step.hpp"

#include <orrery/ecs/detail/database.hpp>
#include <orrery/ecs/frame_observer.hpp>
#include <orrery/ecs/trace.hpp>

#include <memory>
#include <mutex>

namespace orrery::detail {

class Pipeline;
class SystemList;

/// What a world's pipeline and the schedules that run on it share.
struct Runtime {
    Runtime() = default;
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime() {
        mailbox->close();
        replay_mailbox->close();
    }

    Pipeline* pipeline = nullptr;
    const SystemList* systems = nullptr; ///< the world's own
    Probes probes;
    EventBus events{probes};
    Mailbox* mailbox = new Mailbox; ///< kept alive by `inbox`
    Inbox inbox{*mailbox};
    Mailbox* replay_mailbox = new Mailbox;
    Inbox replay_inbox{*replay_mailbox};
    std::vector<FrameObserver*> observers;
    std::unique_ptr<ThreadPool> pool;
    double grain = 20'000; ///< nanoseconds
    std::uint64_t seed = 0;
    Tracer* tracer = nullptr;
    std::mutex trace_mutex;
    /// How many frames, schedules and systems run by hand are under way, one inside another.
    int depth = 0;
    /// Lives as long as the world, so that a schedule can tell it from a later one at the same address.
    std::shared_ptr<const void> lifetime = std::make_shared<char>();
};

/// One pass over some systems.
struct Pass {
    World& world;
    Runtime& runtime;
    std::uint64_t frame;
    double dt;
    std::string_view phase;

    /// Reports a span that ends now.
    void trace(std::string_view name, unsigned thread, std::int64_t begin, std::size_t rows,
               std::span<const std::string_view> fused = {}) const;
};

/// Counts a run of systems as under way, having checked that the world can take one.
class Running {
public:
    Running(World& world, std::string_view action);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() { --runtime_->depth; }

private:
    Runtime* runtime_;
};

/// Keeps the storage's shape fixed while systems that do not own the world run.
class StorageLock {
public:
    explicit StorageLock(Database& database) : database_(&database) { database.lock(); }
    StorageLock(const StorageLock&) = delete;
    StorageLock& operator=(const StorageLock&) = delete;
    ~StorageLock() { database_->unlock(); }

private:
    Database* database_;
};

/// Throws unless `dt` can be the length of a frame.
void check_dt(double dt);
/// Moves the world's Time on by a frame and does the work in its inbox. Returns the frame's length after scaling.
double begin_frame(World& world, double dt);
/// Runs the callbacks of the events published so far. They are no system's, so they may write any component.
void deliver_events(World& world);

} // namespace orrery::detail
