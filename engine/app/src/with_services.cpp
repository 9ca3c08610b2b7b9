#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/with_services.hpp>

namespace orrery {

void with_services(App& app, const std::function<void()>& loop) {
    const bool ours = !app.services().running();
    app.services().start();
    try {
        // After the services, which may add resources. A pipeline that cannot run is an error even with no frames.
        app.world().build();
        loop();
    } catch (...) {
        try {
            if (ours) app.services().stop();
        } catch (const Error& error) {
            log::write(log::Level::Error, error.what());
        }
        throw;
    }
    if (ours) app.services().stop();
}

} // namespace orrery
