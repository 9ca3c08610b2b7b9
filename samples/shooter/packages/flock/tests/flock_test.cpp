#include <orrery/app/script_api.hpp>
#include <orrery/gameplay.hpp>

#include <flock/boid.hpp>
#include <flock/package.hpp>

#include <cmath>
#include <cstdio>

using namespace orrery;
using flock_package::Boid;

namespace {

struct Sky {
    Sky() { app.import(gameplay).import(flock_package::package()); }

    Entity boid(float x, float y, Boid boid = {}, Velocity velocity = {}) {
        return world.spawn(Transform{.position = {x, y, 0}}, velocity, boid);
    }
    void fly(int frames) {
        for (int frame = 0; frame < frames; ++frame) world.progress();
    }
    Vec3 place(Entity entity) { return world.get<const Transform>(entity).position; }
    Velocity velocity(Entity entity) { return world.get<const Velocity>(entity); }

    App app;
    World& world = app.world();
};

bool a_boid_faces_its_target_and_reaches_its_speed() {
    Sky sky;
    const Entity boid = sky.boid(0, 0, {.target = sky.world.spawn(Transform{.position = {0, 5000, 0}})});
    sky.fly(180);
    const float turn = rotation_to_degrees(sky.world.get<const Transform>(boid).rotation).z;
    return sky.velocity(boid).x == 0 && std::abs(sky.velocity(boid).y - 140) < 0.1F && std::abs(turn - 90) < 0.01F;
}

bool boids_in_one_place_part() {
    Sky sky;
    const Entity first = sky.boid(0, 0), second = sky.boid(0, 0);
    sky.fly(30);
    return sky.place(second).x - sky.place(first).x > 30;
}

bool only_a_boid_in_sight_turns_with_another() {
    Sky sky;
    const Boid follower{.separation = 0, .cohesion = 0};
    sky.boid(0, 0, {.agility = 0}, {.y = 100});
    const Entity near = sky.boid(119, 0, follower), far = sky.boid(-121, 0, follower);
    sky.fly(1);
    return sky.velocity(near).y > 0 && sky.velocity(far).y == 0;
}

bool scatter_sends_away_those_within_the_radius() {
    Sky sky;
    const Entity near = sky.boid(10, 30), far = sky.boid(10, 61);
    ScriptCall call(sky.app);
    const ScriptValue arguments[] = {ScriptValue(10.0), ScriptValue(10.0), ScriptValue(50.0), ScriptValue(400.0)};
    (*ScriptApi::of(sky.app).find("Flock", "scatter"))(call, arguments);
    return call.results()[0].number() == 1 && sky.velocity(near).y == 400 && sky.velocity(far).y == 0;
}

} // namespace

int main() {
    int failures = 0;
    const auto expect = [&](bool passed, const char* what) {
        if (!passed) std::printf("%d. It is not so that %s.\n", ++failures, what);
    };
    expect(a_boid_faces_its_target_and_reaches_its_speed(), "a boid faces its target and reaches its speed");
    expect(boids_in_one_place_part(), "boids in one place part");
    expect(only_a_boid_in_sight_turns_with_another(), "only a boid in sight turns with another");
    expect(scatter_sends_away_those_within_the_radius(), "scatter sends away those within the radius");
    return failures;
}
