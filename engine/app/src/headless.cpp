#include <orrery/app/app.hpp>
#include <orrery/app/headless.hpp>

namespace orrery {

std::uint64_t run_headless(App& app, const HeadlessOptions& options) {
    // A pipeline that cannot run is an error even when no frame is asked for.
    app.world().build();
    std::uint64_t done = 0;
    for (; done != options.frames && (!options.keep_going || options.keep_going(done)); ++done)
        app.world().progress(options.dt);
    return done;
}

} // namespace orrery
