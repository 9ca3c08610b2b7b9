#include <orrery/app.hpp>
#include <orrery/ecs.hpp>
#include <orrery/replay/explanation.hpp>

#include <cstdio>

using namespace orrery;

struct Fuel {
    float litres = 10;
};

class CallCounter final : public FrameProbe {
public:
    using FrameProbe::FrameProbe;

    void after_call(const ProbeStep& step, const TableCall& call) override {
        if (step.name == "Burn") rows += call.entities.size();
    }

    std::size_t rows = 0;
};

int main() {
    App app;
    app.component<Fuel>("fuel");
    app.system("Burn", [](Fuel& fuel) { fuel.litres -= 1; }).every(2);
    const CallCounter counter(app.world());

    const History history(app, {.watch = [](Entity, std::string_view name) { return name == "Rocket"; }});
    const Entity rocket = app.world().spawn(Name{"Rocket"}, Fuel{});
    for (int frame = 0; frame < 5; ++frame) app.world().progress();

    const EntityHistory life = *history.of_entity(rocket);
    const Cause cause = life.find("fuel")->last_change("litres")->cause; // Burn, in frame 4
    std::puts(explain(life).c_str());
    std::puts(explain(history.of_system("Burn")).c_str());

    return cause.name == "Burn" && cause.frame == 4 && counter.rows == 2 ? 0 : 1;
}
