#include <orrery/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/ecs.hpp>
#include <orrery/tiles.hpp>
#include <orrery/view/screen.hpp>

using namespace orrery;

namespace {

struct Chest {
    std::int64_t gold = 0;
};

void dig(Tilemap& map, const Transform& place, Res<const Screen> screen, Res<const Input> input) {
    constexpr TileRef rock = 1, rubble = 2;
    MapLayer* const ground = map.layer("Ground");
    if (!ground || !input->pressed(Key::MouseLeft)) return;
    const std::optional<Cell> cell = map.cell_at(screen->mouse, place.matrix(), ground);
    if (cell && gid_of(ground->cells.get(*cell)) == rock) ground->cells.set(*cell, rubble | tile_flip_x);
}

void furnish(Tracked<const MapObject> objects, Commands<> commands) {
    for (const auto [entity, object] : objects.added()) {
        const auto gold = object.properties.find("gold");
        if (object.class_name == "chest" && gold != object.properties.end())
            commands.add(entity, Chest{gold->second.to_signed().value_or(0)});
    }
}

} // namespace

int main() {
    App app;
    World& world = app.import(builtins).world();
    app.system<dig>("Dig");
    app.system<furnish>("Furnish");

    Tilemap cave{.tilesets = {{.tile_count = 2}}, .layers = {{.name = "Ground"}}};
    cave.layers[0].cells.set_row({0, 0}, std::vector<TileRef>(8, 1));
    const Entity map = world.spawn(Transform{}, cave);
    const Entity chest = world.spawn(Parent{map}, MapObject{.class_name = "chest", .properties = {{"gold", 7}}});

    send_input(app, InputEvent::mouse_position(640 + 40, 360 + 10));
    send_input(app, InputEvent::key_down(Key::MouseLeft));
    world.progress();
    const TileCells& cells = world.get<const Tilemap>(map).layers[0].cells;
    return cells.get({1, 0}) == (2 | tile_flip_x) && cells.get({0, 0}) == 1 && world.get<const Chest>(chest).gold == 7
               ? 0
               : 1;
}
