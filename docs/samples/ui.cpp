#include <orrery/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/ecs.hpp>
#include <orrery/ui.hpp>

using namespace orrery;

struct Offer {
    int price = 0;
};
struct Player {
    int gold = 10;
    int shots = 0;
};

void buy(Events<UiClick> clicks, SubWorld<const Offer> offers, Res<Player> player) {
    for (const UiClick& click : clicks)
        if (const Offer* offer = offers.try_get<const Offer>(click.button); offer && offer->price <= player->gold)
            player->gold -= offer->price;
}

void shoot(Res<const Input> input, Res<const UiState> state, Res<Player> player) {
    if (input->pressed(Key::MouseLeft) && !state->pointer_over_ui()) ++player->shots;
}

int main() {
    App app;
    World& world = app.import(ui).world();
    const Player& player = app.resource<Player>("player");
    app.system<buy>("Buy");
    app.system<shoot>("Shoot");
    world.spawn(UiElement{.anchor = UiAnchor::Center, .size = {200, 44}}, UiButton{.label = "Buy"}, Offer{3});

    for (const float x : {640.F, 10.F}) {
        send_input(app, InputEvent::mouse_position(x, 360));
        send_input(app, InputEvent::key_down(Key::MouseLeft));
        send_input(app, InputEvent::key_up(Key::MouseLeft));
        world.progress();
    }
    return player.gold == 7 && player.shots == 1 ? 0 : 1;
}
