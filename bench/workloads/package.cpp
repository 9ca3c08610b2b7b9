// A component and a system from a loaded package, against the same source compiled into the program.
#include "components.hpp"
#include "package/drift.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>
#include <orrery/scene/packages.hpp>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t count = 10'000, frames = 1'000;

template <Home home>
Side side(const std::shared_ptr<App>& app) {
    World& world = app->world();
    world.set_threads(1);
    for (std::size_t i = 0; i < count; ++i) world.spawn(Transform{}, Drift<home>{{1, velocity_of(i).y, -2}});
    return [app, &world] {
        const double time = time_each(frames * count, [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) world.progress(frame_dt);
        });
        return Sample{time, digest_all(world.query<const Transform>())};
    };
}

Sides prepare() {
    const auto loading = std::make_shared<App>(), built_in = std::make_shared<App>();
    const LoadResult loaded = load_packages(*loading, {.packages = {BENCH_PACKAGE}});
    if (!loaded) throw Error(loaded.diagnostics[0].text());
    built_in->import(drift<Home::Program>);
    return {side<Home::Package>(loading), side<Home::Program>(built_in)};
}

} // namespace

void add_package(Workloads& all) {
    all.push_back({"package", "ns an entity", "the same, built in", 0.95, prepare});
}

} // namespace bench
