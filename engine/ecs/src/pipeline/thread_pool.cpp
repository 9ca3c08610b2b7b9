#include "pipeline/thread_pool.hpp"

#include "pipeline/clock.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <system_error>

namespace orrery::detail {
namespace {

/// Waking a thread takes about this long, so it is worth staying awake as long for the next piece of the same frame.
constexpr std::int64_t spin_nanoseconds = 50'000;

void relax() {
#if defined(__x86_64__) && defined(__GNUC__)
    __builtin_ia32_pause();
#endif
}

} // namespace

ThreadPool::ThreadPool(unsigned threads) : threads_(threads), spin_(threads <= std::thread::hardware_concurrency()) {}

ThreadPool::~ThreadPool() {
    {
        const Lock held = lock();
        stopping_ = true;
        wake(workers_.size());
    }
    for (std::thread& worker : workers_) worker.join();
}

ThreadPool::Lock ThreadPool::lock() {
    Lock lock(mutex_, std::defer_lock);
    relock(lock);
    return lock;
}

// The lock is held for far less time than sleeping on it would take.
void ThreadPool::relock(Lock& lock) {
    for (int tries = 0; tries < 100; ++tries) {
        if (lock.try_lock()) return;
        relax();
    }
    lock.lock();
}

void ThreadPool::offer(Job& job) {
    try {
        while (workers_.size() + 1 < threads_)
            workers_.emplace_back(&ThreadPool::serve, this, static_cast<unsigned>(workers_.size() + 1));
    } catch (const std::system_error&) {
        throw Error("only " + std::to_string(workers_.size() + 1) + " of " + std::to_string(threads_) +
                    " threads could start: the process is at its limit of memory or of threads");
    }
    jobs_.push_back(&job);
}

void ThreadPool::withdraw(Job& job) {
    std::erase(jobs_, &job);
}

bool ThreadPool::work(Lock& lock, unsigned thread) {
    for (std::size_t i = jobs_.size(); i-- > 0;)
        if (jobs_[i]->work(lock, thread)) return true;
    return false;
}

void ThreadPool::wake(std::size_t workers) {
    wakes_.fetch_add(1, std::memory_order_relaxed);
    waiting_.notify_all();
    if (workers >= workers_.size())
        idle_.notify_all();
    else
        for (std::size_t i = 0; i < workers; ++i) idle_.notify_one();
}

void ThreadPool::sleep(Lock& lock, std::condition_variable& sleepers) {
    const std::uint64_t seen = wakes_.load(std::memory_order_relaxed);
    const auto woken = [&] { return wakes_.load(std::memory_order_relaxed) != seen; };
    if (spin_) {
        lock.unlock();
        for (const std::int64_t until = now() + spin_nanoseconds; !woken() && now() < until;) relax();
        relock(lock);
    }
    sleepers.wait(lock, woken);
}

void ThreadPool::serve(unsigned thread) {
    Lock held = lock();
    while (!stopping_)
        if (!work(held, thread)) sleep(held, idle_);
}

} // namespace orrery::detail
