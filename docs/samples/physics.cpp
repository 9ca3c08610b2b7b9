#include <orrery/app.hpp>
#include <orrery/physics.hpp>

#include <cmath>
#include <cstdio>

using namespace orrery;

struct Hovers {
    float height = 2;
};

void hover(Entity entity, const Transform& transform, const RigidBody3D& body, const Hovers& hovers,
           Res<const Physics3D> physics, Publish<Force> push) {
    const Ray3D down{.origin = transform.position, .direction = {0, -1, 0}, .ignore = entity};
    if (const std::optional<Hit3D> ground = physics->cast_ray(down)) {
        const float lift = 9.81F + 20 * (hovers.height - ground->distance) - 6 * body.velocity.y;
        push({.entity = entity, .linear = {0, lift * body.mass, 0}});
    }
}

void thud(Events<BodyContactBegan> contacts) {
    for (const BodyContactBegan& contact : contacts)
        if (!contact.sensor && contact.speed > 2) std::printf("thud at %.0f m/s\n", contact.speed);
}

int main() {
    App app;
    World& world = app.import(physics_3d).world();
    world.spawn(Collider3D{.shape = Shape3D::Plane});
    const Entity ball = world.spawn(Transform{.position = {0, 5, 0}}, RigidBody3D{}, Collider3D{Shape3D::Sphere});

    const Entity drone = world.spawn(Transform{.position = {3, 1, 0}}, RigidBody3D{.mass = 4}, Collider3D{}, Hovers{});
    app.system<hover>("Hover").phase(FixedUpdate).multi_threaded();
    app.system<thud>("Thud");
    for (int frame = 0; frame < 300; ++frame) world.progress();

    const auto is_at = [&](Entity entity, float y) {
        return std::abs(world.get<const Transform>(entity).position.y - y) < 0.02F;
    };
    return is_at(ball, 0.5F) && is_at(drone, 2) ? 0 : 1;
}
