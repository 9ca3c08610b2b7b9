#include <orrery/app.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/replay.hpp>

#include <iostream>

using namespace orrery;

struct Vigour {
    float max = 100;
    float current = 100;

    static void describe(reflect::Describe<Vigour>& type) {
        type.formerly("life");
        type.field(&Vigour::max).formerly("top");
        type.migrate<float>("percent", [](Vigour& now, float percent) { now.current = now.max * percent / 100; });
    }
};

class Turnstile : public Service {
    void initialize() override { SavedState::of(app()).add("turnstile", passed_); }
    void update(Dt) override { ++passed_; }

    int passed_ = 0;
};

int main(int, char** arguments) {
    App app;
    app.component<Vigour>("vigour");
    app.service<Turnstile>("Turnstile");
    app.system("Tire", [](Vigour& vigour) { vigour.current -= 1; });
    app.world().spawn(Name{"Ada"}, Vigour{});
    app.services().start();
    const std::uint64_t hash = app.hash();

    Snapshot snapshot(app);
    app.world().progress();
    for (const Difference& difference : diff(app, snapshot, Snapshot(app))) std::cout << difference.text() << '\n';
    snapshot.restore(app);
    snapshot.take(app); // again, in the same memory

    const std::string path = std::string(arguments[0]) + ".snap";
    if (const auto saved = save_snapshot(app, path); !saved) saved.error().log();
    app.world().progress();
    for (const Diagnostic& problem : load_snapshot(app, path)) problem.log();

    return app.hash() == hash ? 0 : 1;
}
