#include "jolt/jobs.hpp"

#include <thread>

namespace orrery::physics {
namespace {

/// The gaps between a step's stages are mostly shorter than waking from sleep would take.
constexpr int looks_before_sleep = 400;

} // namespace

void Jobs::use(Workers workers, [[maybe_unused]] unsigned threads) {
    workers_ = workers;
#ifndef __SANITIZE_THREAD__ // which cannot see how the library, built without it, orders its threads
    threads_ = threads;
#endif
}

JPH::JobHandle Jobs::CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                               JPH::uint32 dependencies) {
    void* room = nullptr;
    {
        const std::lock_guard lock(mutex_);
        if (free_rooms_.empty()) free_rooms_.push_back(&rooms_.emplace_back());
        room = free_rooms_.back();
        free_rooms_.pop_back();
    }
    ++unfinished_;
    JobHandle handle(::new (room) Job(name, color, this, function, dependencies));
    if (dependencies == 0) QueueJob(handle.GetPtr());
    return handle;
}

void Jobs::FreeJob(Job* job) {
    job->~Job();
    const std::lock_guard lock(mutex_);
    free_rooms_.push_back(job);
}

void Jobs::QueueJobs(Job** jobs, JPH::uint count) {
    {
        const std::lock_guard lock(mutex_);
        for (Job* job : std::span(jobs, count)) {
            job->AddRef();
            queue_.push_back(job);
        }
    }
    announce();
}

void Jobs::announce() {
    ++news_;
    news_.notify_all();
}

JPH::JobSystem::Job* Jobs::take() {
    const std::lock_guard lock(mutex_);
    return taken_ < queue_.size() ? queue_[taken_++] : nullptr;
}

void Jobs::work() {
    for (;;) {
        const std::uint32_t seen = news_;
        if (Job* const job = take()) {
            job->Execute();
            job->Release();
            if (--unfinished_ == 0) announce();
        } else if (unfinished_ == 0) {
            return;
        } else {
            for (int look = 0; look < looks_before_sleep && news_ == seen; ++look) std::this_thread::yield();
            news_.wait(seen);
        }
    }
}

void Jobs::WaitForJobs(Barrier* /*barrier*/) {
    workers_->parallel_for(threads_, 1, [this](std::size_t, std::size_t) { work(); });
    queue_.clear();
    taken_ = 0;
}

} // namespace orrery::physics
