#include <orrery/components/seconds.hpp>
#include <orrery/gameplay.hpp>

#include <cmath>

namespace orrery {
namespace {

void tick(Entity entity, Timer& timer, Dt dt, Publish<TimerFinished> finished) {
    const double duration = timer.duration;
    double elapsed = load_seconds(timer.elapsed, timer.carry) + dt.seconds;
    const double slack = seconds_slack(elapsed, std::min(dt.seconds, duration));
    double times = 0;

    if (elapsed + slack < duration) {
        timer.finished = false;
    } else if (!timer.repeat) {
        times = !timer.finished || timer.elapsed < timer.duration;
        timer.finished = true;
        elapsed = duration;
    } else if (duration > 0) {
        // A division and not a loop, so that a long frame costs no more than a short one.
        const double remainder = std::fmod(elapsed + slack, duration);
        times = std::round((elapsed + slack - remainder) / duration);
        elapsed = remainder - slack;
        timer.finished = true;
    } else {
        times = dt.seconds > 0;
        timer.finished = times > 0;
        elapsed = 0;
    }
    timer.times_finished = static_cast<std::uint32_t>(std::min<double>(UINT32_MAX, times));
    store_seconds(std::max(elapsed, 0.0), timer.elapsed, timer.carry);
    if (timer.times_finished != 0) finished({entity, timer.times_finished});
}

} // namespace

void timer_system(App& app) {
    app.import(core_components).event<TimerFinished>("timer_finished");
    app.system<tick>("Timer").multi_threaded();
}

} // namespace orrery
