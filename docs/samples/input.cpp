#include <orrery/app.hpp>
#include <orrery/app/input.hpp>

using namespace orrery;

struct Gun {
    int shots = 0;
    float aim = 0;
};

void shoot(Gun& gun, Res<const Input> input, Dt dt) {
    if (input->pressed("fire")) ++gun.shots;
    gun.aim += input->mouse_delta().x * 0.1F + input->axis(PadAxis::RightX) * 90 * dt;
}

void guns(App& app) {
    app.import(input);
    app.world().resource<Input>().bind("fire", {Key::MouseLeft, Key::PadRightTrigger});
    app.system<shoot>("Shoot").phase(FixedUpdate);
}

int main() {
    App app;
    app.import(guns);
    const Entity gun = app.world().spawn(Gun{});

    send_input(app, InputEvent::key_down(Key::MouseLeft));
    app.world().progress(3.0 / 60); // three steps, and one shot

    return app.world().get<Gun>(gun).shots == 1 ? 0 : 1;
}
