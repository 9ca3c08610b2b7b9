#pragma once

#include <functional>

namespace orrery {

class App;

/// What every loop is built on.
/// Calls `loop` with the services running and the pipeline checked, and leaves the services as it found them.
/// If both the loop and the shutdown throw, the loop's exception is the one that arrives, and the other is logged.
void with_services(App& app, const std::function<void()>& loop);

} // namespace orrery
