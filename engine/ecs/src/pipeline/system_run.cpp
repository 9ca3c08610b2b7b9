// One run of a system: whether it is due, its parameters, and its commands.
#include "pipeline/clock.hpp"
#include "pipeline/system.hpp"
#include "storage/first_error.hpp"

#include <orrery/ecs/detail/world_image.hpp>
#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery::detail {

void System::key_random(const Pass& pass) {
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

bool System::conditions_hold() {
    Call call = call_;
    for (const Condition& condition : conditions_) {
        ++conditions_asked_;
        call.states = condition.params.slots.data();
        call.random_key = mix(call.random_key + 1);
        condition.params.before_run();
        const bool holds = condition.function(call);
        condition.params.after_run(true);
        if (!holds) return false;
    }
    return true;
}

// Its own rows are chosen first: if there are none it is not called, and its sets and readers must keep their news.
bool System::prepare_params() {
    if (rows_) {
        for (const auto& filter : row_filters_) filter->before_run();
        rows_->refresh();
        had_no_rows_ = rows_->runs().empty();
        if (had_no_rows_) return false;
    }
    params_.before_run();
    return select_rows();
}

bool System::start_slowly(const Pass& pass) {
    if (!paced()) {
        key_random(pass);
        return prepare_params();
    }
    held_back_ = true;
    conditions_asked_ = 0;
    waited_ += pass.dt;
    if (!due(pass)) return false;

    call_.dt = waited_;
    key_random(pass);
    if (!conditions_hold()) return false;
    held_back_ = false;
    waited_ = 0;
    return prepare_params();
}

Turn System::why_skipped() const {
    using Outcome = Turn::Outcome;
    if (!enabled) return {Outcome::Disabled};
    if (!paced() || !held_back_) return {Outcome::NoRows};
    if (conditions_asked_ != 0) return {.outcome = Outcome::Condition, .condition = conditions_asked_};
    if (options_.every > 1 && into_every_ != 0)
        return {.outcome = Outcome::EveryNth, .turns_left = options_.every - into_every_};
    return {.outcome = Outcome::Interval, .seconds_left = options_.interval - into_interval_};
}

bool System::start_by_hand(const Pass& pass) {
    call_.dt = pass.dt;
    key_random(pass);
    return prepare_params();
}

void System::run_slowly(const Pass& pass) {
    const std::int64_t begin = pass.runtime.tracer ? now() : 0;
    try {
        call(call_, runs());
    } catch (...) {
        finish(false);
        throw;
    }
    finish(true);
    // A whole-world system may have brought the tracer, or taken it away.
    if (pass.runtime.tracer && begin != 0) pass.trace(name_, 0, begin, rows_ ? rows_->rows() : 0);
}

void System::split(std::uint32_t slices) {
    while (declared_.commands && buffers_.size() < slices)
        buffers_.push_back(std::make_unique<CommandBuffer>(call_.world->database()));
    for (const auto& state : params_.states) state->split(slices);
}

Call System::call_for(std::uint32_t slice) const {
    Call call = call_;
    call.slice = slice;
    call.commands = declared_.commands ? buffers_[slice].get() : nullptr;
    return call;
}

void System::finish(bool succeeded) {
    for (const auto& filter : row_filters_) filter->after_run(succeeded);
    params_.after_run(succeeded);
}

bool System::has_queued_commands() const {
    return std::ranges::any_of(buffers_, [](const auto& buffer) { return !buffer->empty(); });
}

void System::apply_commands() {
    FirstError error;
    applying_commands_ = true;
    for (const auto& buffer : buffers_) {
        try {
            if (!buffer->empty()) buffer->apply(*call_.world);
        } catch (...) {
            error.keep();
        }
    }
    applying_commands_ = false;
    error.raise();
}

void System::list_commands(std::vector<QueuedCommand>& out) const {
    if (applying_commands_) return;
    const std::size_t first = out.size();
    for (const auto& buffer : buffers_) buffer->list(out);
    for (QueuedCommand& command : std::span(out).subspan(first)) command.system = name_;
}

void System::discard_commands() {
    for (const auto& buffer : buffers_) buffer->discard();
}

std::uint64_t System::hash() const {
    if (waited_ == 0 && into_interval_ == 0 && into_every_ == 0) return 0;
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    return combine(combine(combine(name_hash_, bits(waited_)), bits(into_interval_)), into_every_);
}

void System::save(std::vector<SystemImage>& images) const {
    if (enabled && !had_start && hash() == 0 && runs_in_frame_ == 0) return;
    images.push_back({name_, enabled, had_start, waited_, into_interval_, into_every_, random_frame_, runs_in_frame_});
}

void System::restore(const SystemImage& image) {
    enabled = image.enabled;
    had_start = image.had_start;
    waited_ = image.waited;
    into_interval_ = image.into_interval;
    into_every_ = image.into_every;
    random_frame_ = image.random_frame;
    runs_in_frame_ = image.runs_in_frame;
}

} // namespace orrery::detail
