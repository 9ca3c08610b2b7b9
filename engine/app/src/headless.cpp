#include <orrery/app/app.hpp>
#include <orrery/app/headless.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/with_services.hpp>

namespace orrery {

std::uint64_t run_headless(App& app, const HeadlessOptions& options) {
    std::uint64_t done = 0;
    with_services(app, [&] {
        while (!app.world().resource<RunControl>().take_quit() && done != options.frames &&
               (!options.keep_going || options.keep_going(done))) {
            app.world().progress(options.dt);
            if (options.after_frame) options.after_frame(options.dt);
            ++done;
        }
    });
    return done;
}

} // namespace orrery
