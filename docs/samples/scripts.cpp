#include <orrery/app/script_api.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/script.hpp>

using namespace orrery;

struct Bell {
    int rings = 0;
};
struct Rang {
    Entity bell;
    float loudness = 1;
};

int ring(World& world, Entity bell, std::optional<float> loudness) {
    world.publish(Rang{bell, loudness.value_or(1)});
    return ++world.get<Bell>(bell).rings;
}

void bells(App& app) {
    app.component<Bell>("bell");
    ScriptApi& api = ScriptApi::of(app);
    api.command("Bell", "ring", {"bell", "loudness"}, "Rings it, and says how often it has rung.", ring);
    api.callback("on_ring", {"loudness"}, "It was rung.",
                 [](const Rang& rang, Raise<float>& raise) { raise(rang.bell, rang.loudness); });
}

int main() {
    const char* const source = "function init(e) Bell.ring(e, 2) end function on_ring(e, loudness) "
                               "if loudness > 1 then Bell.ring(e) end end";
    if (!write_file("bell.lua", source)) return 1;
    App app;
    World& world = app.import(scripts).import(bells).world();
    const Entity bell = world.spawn(Bell{}, Script{"bell.lua"});
    world.progress();
    std::filesystem::remove("bell.lua");
    return world.get<Bell>(bell).rings == 2 ? 0 : 1;
}
