#include "run/periodic_save.hpp"

#include <orrery/app/log.hpp>
#include <orrery/ecs/error.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>

namespace orrery::cli {

void PeriodicSave::save_if_due(const App& app) {
    if (writing_.valid() && writing_.wait_for(Clock::duration::zero()) != std::future_status::ready) return;
    collect();
    if (Clock::now() - last_ < period_) return;
    last_ = Clock::now();
    try {
        writing_ = std::async(std::launch::async, [file = file_, bytes = encode_snapshot(app, Snapshot(app))] {
            return write_file(file, bytes);
        });
    } catch (const Error& error) {
        report(error.what());
    }
}

void PeriodicSave::collect() {
    if (!writing_.valid()) return;
    const std::expected<void, Diagnostic> written = writing_.get();
    report(written ? "" : written.error().message);
}

void PeriodicSave::report(std::string failure) {
    if (!failure.empty() && failure != last_failure_) log::error("{}: {}", file_, failure);
    last_failure_ = std::move(failure);
}

} // namespace orrery::cli
