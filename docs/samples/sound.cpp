#include <orrery/builtins.hpp>
#include <orrery/ecs.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/sound.hpp>

using namespace orrery;

namespace {

struct Engine {
    float throttle = 0;
};

void rev(AudioSource& source, const Engine& engine) {
    source.pitch = 1 + engine.throttle;
    if (engine.throttle > 0)
        source.play();
    else
        source.pause();
}

void clang(Events<ContactBegan> contacts, SubWorld<const Transform> world, Publish<PlaySound> play) {
    for (const auto [entity, other] : contacts)
        play({.clip_id = "sounds/clang.ogg", .position = world.get<const Transform>(entity).position});
}

} // namespace

int main() {
    App app;
    World& world = app.import(builtins).world();
    app.system<rev>("Rev");
    app.system<clang>("Clang");
    const Entity car = world.spawn(AudioSource{.looping = true}, Engine{0.5F});
    world.progress();
    return world.get<const AudioSource>(car).pitch == 1.5F ? 0 : 1;
}
