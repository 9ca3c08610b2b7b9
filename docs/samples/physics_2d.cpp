#include <orrery/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/physics_2d.hpp>

using namespace orrery;

struct Explosion {
    Vec2 at;
    float radius;
};

void blast(Events<Explosion> explosions, Res<const Physics2D> physics, SubWorld<const Transform> places,
           Publish<Impulse> push) {
    for (const auto [at, radius] : explosions)
        for (const Entity hit : physics->overlaps(shape_2d::Circle{radius}, 0, at))
            if (const Transform* const place = places.try_get<const Transform>(hit))
                push({.entity = hit, .linear = 10.F * (place->position - Vec3(at, 0))});
}

void run_and_jump(CharacterController2D& hero, Res<const Input> input, Dt dt) {
    hero.velocity.x = (input->down(Key::D) ? 240.F : 0) - (input->down(Key::A) ? 240.F : 0);
    if (hero.ceiling) hero.velocity.y = 0;
    if (hero.grounded) hero.velocity.y = input->down(Key::Space) ? 520 : 0;
    hero.velocity.y -= 1400 * dt;
    hero.drop_through = input->down(Key::S);
}

int main() {
    App app;
    World& world = app.import(input).import(physics_2d).world();
    app.system<blast>("Blast");
    app.system<run_and_jump>("RunAndJump").phase(FixedUpdate);
    world.spawn(Collider2D{shape_2d::Segment{{-5000, 0}, {5000, 0}}});
    world.spawn(Transform{{200, 0, 0}}, Collider2D{shape_2d::Box{20, 100}});
    const Entity hero =
        world.spawn(Transform{{0, 40, 0}}, Collider2D{shape_2d::Capsule{8, 12}}, CharacterController2D{});
    const Entity crate = world.spawn(Transform{{-200, 16, 0}}, RigidBody2D{}, Collider2D{});

    send_input(app, InputEvent::key_down(Key::D));
    for (int frame = 0; frame < 90; ++frame) world.progress();
    const bool was_stopped = world.get<const CharacterController2D>(hero).wall == 1;
    send_input(app, InputEvent::key_down(Key::Space));
    world.publish(Explosion{{-170, 0}, 50});
    for (int frame = 0; frame < 60; ++frame) world.progress();

    const auto x = [&](Entity entity) { return world.get<const Transform>(entity).position.x; };
    return was_stopped && x(hero) > 300 && x(crate) < -300 ? 0 : 1;
}
