#include "pipeline/runtime.hpp"

#include "pipeline/clock.hpp"

#include <orrery/ecs/world.hpp>

#include <cmath>
#include <limits>

namespace orrery::detail {

void Pass::trace(std::string_view name, unsigned thread, std::int64_t begin, std::size_t rows,
                 std::span<const std::string_view> fused) const {
    const TraceSpan span{name, phase, frame, thread, begin, now(), rows, fused};
    const std::scoped_lock lock(runtime.trace_mutex);
    runtime.tracer->record(span);
}

Running::Running(World& world, std::string_view action) : runtime_(&world.runtime()) {
    world.database().require_unlocked(action);
    if (!world.database().direct()) throw Error("cannot " + std::string(action) + " inside a loop over a query");
    ++runtime_->depth;
}

void check_dt(double dt) {
    if (!(dt >= 0 && dt <= std::numeric_limits<float>::max()))
        throw Error("a frame's length must be a finite number of seconds, 0 or more, not " + std::to_string(dt));
}

void deliver_events(World& world) {
    EventBus& events = world.runtime().events;
    if (!events.has_undelivered()) [[likely]]
        return;
    const WriteGuard* const guard = std::exchange(world.database().write_guard, nullptr);
    try {
        events.deliver();
    } catch (...) {
        world.database().write_guard = guard;
        throw;
    }
    world.database().write_guard = guard;
}

double begin_frame(World& world, double dt) {
    const TimeSettings& settings = world.resource<TimeSettings>();
    check_dt(dt);
    if (!(settings.scale >= 0) || !std::isfinite(settings.scale))
        throw Error("TimeSettings::scale must be finite and 0 or more, not " + std::to_string(settings.scale));
    if (!(settings.fixed_step > 0) || !std::isfinite(settings.fixed_step))
        throw Error("TimeSettings::fixed_step must be finite and above 0, not " + std::to_string(settings.fixed_step));
    const double scaled = settings.paused ? 0 : dt * settings.scale;
    check_dt(scaled);

    Time& time = world.resource<Time>();
    ++time.frame;
    time.dt = static_cast<float>(scaled);
    time.unscaled_dt = static_cast<float>(dt);
    time.elapsed += scaled;

    const Runtime& runtime = world.runtime();
    using enum FrameObserver::Intake;
    FrameObserver::Intake intake = All;
    for (const FrameObserver* observer : runtime.observers) intake = std::max(intake, observer->intake());
    runtime.replay_mailbox->drain(world, true);
    if (intake != Nothing) runtime.mailbox->drain(world, intake == All);
    deliver_events(world);
    return scaled;
}

} // namespace orrery::detail
