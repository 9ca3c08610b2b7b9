#include "pipeline/runtime.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

namespace orrery {

thread_local constinit bool detail::in_parallel_piece = false;

void detail::throw_in_parallel_piece() {
    throw Error(
        "cannot queue commands or publish inside parallel_for: collect each range's results, and do so after it");
}

namespace {

using detail::ThreadPool;

struct InPiece {
    InPiece() = default;
    InPiece(const InPiece&) = delete;
    InPiece& operator=(const InPiece&) = delete;
    ~InPiece() { detail::in_parallel_piece = outer; }

    bool outer = std::exchange(detail::in_parallel_piece, true);
};

struct ParallelFor final : ThreadPool::Job {
    bool work(ThreadPool::Lock& lock, unsigned /*thread*/) override {
        if (next == pieces) return false;
        const std::size_t piece = next++;
        lock.unlock();
        std::exception_ptr thrown;
        try {
            const InPiece in_piece;
            call(function, piece * grain, piece * grain + std::min(grain, count - piece * grain));
        } catch (...) {
            thrown = std::current_exception();
        }
        ThreadPool::relock(lock);
        if (thrown && (!error || piece < failed_piece)) {
            error = std::move(thrown);
            failed_piece = piece;
        }
        if (++done == pieces) pool->wake(0);
        return true;
    }

    ThreadPool* pool = nullptr;
    const void* function = nullptr;
    void (*call)(const void*, std::size_t, std::size_t) = nullptr;
    std::size_t count = 0;
    std::size_t grain = 0;
    std::size_t pieces = 0;
    std::size_t next = 0;
    std::size_t done = 0;
    std::exception_ptr error;
    std::size_t failed_piece = 0;
};

} // namespace

void Workers::run(std::size_t count, std::size_t grain, const void* function,
                  void (*call)(const void*, std::size_t, std::size_t)) const {
    if (grain == 0) throw Error("parallel_for needs a grain of at least 1");
    std::optional<detail::StorageLock> storage_lock;
    if (!world_->database().locked()) storage_lock.emplace(world_->database());
    if (count <= grain) {
        const InPiece in_piece;
        if (count != 0) call(function, 0, count);
        return;
    }
    ThreadPool& pool = *world_->runtime().pool;
    ParallelFor job;
    job.pool = &pool;
    job.function = function;
    job.call = call;
    job.count = count;
    job.grain = grain;
    job.pieces = (count - 1) / grain + 1;

    ThreadPool::Lock lock = pool.lock();
    pool.offer(job);
    pool.wake(job.pieces - 1);
    while (job.done != job.pieces)
        if (!job.work(lock, 0)) pool.wait(lock);
    pool.withdraw(job);
    if (job.error) std::rethrow_exception(job.error);
}

} // namespace orrery
