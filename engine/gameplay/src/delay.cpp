#include <orrery/app.hpp>
#include <orrery/components/seconds.hpp>
#include <orrery/gameplay/delay.hpp>
#include <orrery/scene/load.hpp>
#include <orrery/scene/scene_decoder.hpp>

namespace orrery {
namespace {

void apply(World& world, Entity entity) {
    // An earlier command may have despawned the entity, or removed or replaced its delay.
    Delay* const present = world.try_get<Delay>(entity);
    if (!present || present->remaining > 0) return;
    Delay due = std::move(*present);
    world.remove<Delay>(entity);
    for (const std::string& key : due.remove) remove_component(world, entity, key);
    set_components(world, entity, std::move(due.add));
}

void wait_out(Entity entity, Delay& delay, Dt dt, Commands<> commands) {
    if (count_down(delay.remaining, delay.carry, delay.passed, dt.seconds))
        commands.call([entity](World& world) { apply(world, entity); });
}

} // namespace

void Delay::describe(reflect::Describe<Delay>& type) {
    type.category("Gameplay").doc("When no time remains, removes itself and some components, and adds others.");
    type.field(&Delay::remaining).range(0).doc("Seconds.");
    type.field(&Delay::add).doc("As an entity's components. Each replaces any of the same key.");
    type.field(&Delay::remove).doc("Keys of components. They go before the others come.");
    type.field(&Delay::passed).range(0).hidden();
    type.field(&Delay::carry).hidden();
    type.load([](Delay& delay, const reflect::Value& value, reflect::Decoder& decoder) {
        decoder.read_fields(reflect::type_of<Delay>(), &delay, value);
        if (SceneDecoder* const scene = SceneDecoder::of(decoder); scene && value["remove"].is_list())
            for (const reflect::Value& key : value["remove"].items()) scene->uses_component(key);
    });
}

void delay_system(App& app) {
    app.import(scene_components);
    app.component<Delay>("delay");
    app.system<wait_out>("Delay").multi_threaded();
}

} // namespace orrery
