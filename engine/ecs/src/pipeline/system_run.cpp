// One run of a system: whether it is due, its slices, and its commands.
#include "pipeline/clock.hpp"
#include "pipeline/system.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery::detail {

void System::prepare_params(const Pass& pass) {
    for (const auto& query : declared_.queries) query->refresh();
    if (!declared_.random) return;
    // Fixed steps and runs by hand repeat a system within a frame, and must not repeat its numbers.
    if (std::exchange(random_frame_, pass.frame) != pass.frame) runs_in_frame_ = 0;
    call_.random_key = combine(combine(combine(pass.runtime.seed, pass.frame), name_hash_), runs_in_frame_++);
}

bool System::due(const Pass& pass) {
    bool ready = true;
    if (options_.every > 1) {
        into_every_ = (into_every_ + 1) % options_.every;
        ready = into_every_ == 0;
    }
    if (options_.interval == 0) return ready;

    into_interval_ += pass.dt;
    if (!ready || into_interval_ < options_.interval - time_tolerance) return false;
    into_interval_ = std::fmod(into_interval_ + time_tolerance, options_.interval) - time_tolerance;
    return true;
}

bool System::prepare(const Pass& pass) {
    if (!paced()) {
        prepare_params(pass);
        return true;
    }
    held_back_ = true;
    waited_ += pass.dt;
    if (!due(pass)) return false;

    call_.dt = waited_;
    prepare_params(pass);
    for (const Condition& condition : conditions_) {
        Call call = call_;
        call.states = condition.states.data();
        call.random_key = mix(call_.random_key + static_cast<std::size_t>(&condition - conditions_.data()));
        if (!condition.function(call)) return false;
    }
    held_back_ = false;
    waited_ = 0;
    return true;
}

bool System::start_by_hand(const Pass& pass) {
    call_.dt = pass.dt;
    prepare_params(pass);
    return select_rows();
}

void System::run_traced(const Pass& pass) const {
    const std::int64_t begin = now();
    call_on_all_rows(call_);
    // A whole-world system may have taken the tracer away.
    if (pass.runtime.tracer) pass.trace(name_, 0, begin, rows_ ? rows_->rows() : 0);
}

void System::split(std::uint32_t count) {
    while (declared_.commands && buffers_.size() < count)
        buffers_.push_back(std::make_unique<CommandBuffer>(call_.world->database()));
    cuts_.clear();
    if (count == 1) return;

    const std::span<const Run> runs = rows_->runs();
    std::size_t run = 0;
    std::size_t rows_before_run = 0;
    for (std::size_t slice = 0; slice < count; ++slice) {
        const std::size_t first = rows_->rows() * slice / count;
        while (first >= rows_before_run + (runs[run].end - runs[run].begin)) {
            rows_before_run += runs[run].end - runs[run].begin;
            ++run;
        }
        cuts_.push_back({run, runs[run].begin + static_cast<std::uint32_t>(first - rows_before_run)});
    }
    cuts_.push_back({runs.size() - 1, runs.back().end});
}

std::size_t System::run_slice(std::uint32_t slice, IdGate& gate) const {
    Call call = call_;
    call.commands = declared_.commands ? buffers_[slice].get() : nullptr;
    struct Gated {
        CommandBuffer* buffer;
        ~Gated() {
            if (buffer) buffer->gate = nullptr;
        }
    } const gated{call.commands};
    if (call.commands) call.commands->gate = &gate;

    if (cuts_.empty()) {
        call_on_all_rows(call);
        return rows_ ? rows_->rows() : 0;
    }
    const Cut from = cuts_[slice];
    const Cut to = cuts_[slice + 1];
    std::size_t rows = 0;
    for (std::size_t i = from.run; i <= to.run; ++i) {
        Run run = rows_->runs()[i];
        if (i == from.run) run.begin = from.row;
        if (i == to.run) run.end = to.row;
        if (run.begin != run.end) function_(call, &run, &run + 1);
        rows += run.end - run.begin;
    }
    return rows;
}

bool System::has_queued_commands() const {
    return std::ranges::any_of(buffers_, [](const auto& buffer) { return !buffer->empty(); });
}

void System::apply_commands() {
    std::exception_ptr first_error;
    for (const auto& buffer : buffers_) {
        try {
            if (!buffer->empty()) buffer->apply(*call_.world);
        } catch (...) {
            if (!first_error) first_error = std::current_exception();
        }
    }
    if (first_error) std::rethrow_exception(first_error);
}

void System::discard_commands() {
    for (const auto& buffer : buffers_) buffer->discard();
}

std::uint64_t System::hash() const {
    if (waited_ == 0 && into_interval_ == 0 && into_every_ == 0) return 0;
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    return combine(combine(combine(name_hash_, bits(waited_)), bits(into_interval_)), into_every_);
}

} // namespace orrery::detail
