#include <orrery/app/app.hpp>
#include <orrery/app/headless.hpp>
#include <orrery/app/with_services.hpp>

namespace orrery {

std::uint64_t run_headless(App& app, const HeadlessOptions& options) {
    std::uint64_t done = 0;
    with_services(app, [&] {
        for (; done != options.frames && (!options.keep_going || options.keep_going(done)); ++done) {
            app.world().progress(options.dt);
            if (options.after_frame) options.after_frame(options.dt);
        }
    });
    return done;
}

} // namespace orrery
