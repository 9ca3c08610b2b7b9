#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace orrery::detail {

/// Threads that take pieces of whatever jobs are on offer, and sleep when there are none.
///
/// One mutex guards the pool and the bookkeeping of all its jobs. Pieces are tens of microseconds long, so it is
/// rarely contended, and it orders everything that one piece hands to the next.
class ThreadPool {
public:
    using Lock = std::unique_lock<std::mutex>;

    class Job {
    public:
        /// Does one piece, letting go of the lock meanwhile. False, with the lock held throughout, if there is none.
        virtual bool work(Lock& lock, unsigned thread) = 0;

    protected:
        ~Job() = default;
    };

    /// `threads` counts the caller's, which is number 0. The others start when first needed.
    explicit ThreadPool(unsigned threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    unsigned threads() const { return threads_; }

    Lock lock();
    static void relock(Lock& lock);

    // The rest need the lock.

    void offer(Job& job);
    /// Once no piece of it is running.
    void withdraw(Job& job);
    /// Does one piece of any job, the newest first.
    bool work(Lock& lock, unsigned thread);
    /// Rouses up to `workers` idle workers, and every thread that is in `wait`.
    void wake(std::size_t workers);
    /// Until the next `wake`, or sooner.
    void wait(Lock& lock) { sleep(lock, waiting_); }

private:
    void serve(unsigned thread);
    void sleep(Lock& lock, std::condition_variable& sleepers);

    unsigned threads_;
    bool spin_; // only while every thread can have a core
    bool stopping_ = false;
    std::mutex mutex_;
    std::condition_variable idle_;
    std::condition_variable waiting_;
    std::vector<Job*> jobs_;
    std::vector<std::thread> workers_;
    alignas(64) std::atomic<std::uint64_t> wakes_ = 0;
};

} // namespace orrery::detail
