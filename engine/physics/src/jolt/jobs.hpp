#pragma once

#include "jolt/jolt.hpp"

#include <orrery/ecs/workers.hpp>

#include <Jolt/Core/JobSystem.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

namespace orrery::physics {

/// Runs Jolt's jobs on the world's workers. Jobs only queue up until Jolt waits for them; then each worker that is free
/// joins in until none is left. Any one of them could do it all, so it never matters how many come.
class Jobs final : public JPH::JobSystem {
public:
    /// Before each update.
    void use(Workers workers, unsigned threads);

    int GetMaxConcurrency() const override { return static_cast<int>(threads_); }
    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                        JPH::uint32 dependencies) override;
    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier* /*barrier*/) override {}
    void WaitForJobs(Barrier* barrier) override;

private:
    /// An update has one barrier and puts every job in it, so counting the jobs as they are made is enough.
    struct EveryJob final : Barrier {
        void AddJob(const JobHandle& /*job*/) override {}
        void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
        void OnJobFinished(Job* /*job*/) override {}
    };
    struct Room {
        alignas(Job) std::byte bytes[sizeof(Job)];
    };

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    void FreeJob(Job* job) override;

    void work();
    Job* take();
    void announce();

    std::optional<Workers> workers_;
    unsigned threads_ = 1;
    EveryJob barrier_;

    std::mutex mutex_;
    std::deque<Room> rooms_;
    std::vector<void*> free_rooms_;
    std::vector<Job*> queue_;
    std::size_t taken_ = 0;

    std::atomic<std::uint32_t> unfinished_ = 0;
    std::atomic<std::uint32_t> news_ = 0; // changes when a job is queued, or the last has finished
};

} // namespace orrery::physics
