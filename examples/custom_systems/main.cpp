// Meteors rain on a small planet. Physics, health, the camera and the picture are the built-in systems'. The game adds
// a gravity of its own, and puts its own way to die in the place of the built-in one.
#include <orrery/builtins.hpp>
#include <orrery/cli.hpp>
#include <orrery/desktop.hpp>
#include <orrery/ecs.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/physics.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view.hpp>

#include <glm/geometric.hpp>

namespace {

using namespace orrery;

struct Attractor {
    /// The acceleration at a distance of one metre.
    float strength = 0;
};

struct Tally {
    std::uint32_t launched = 0;
    std::uint32_t destroyed = 0;
};

void launch(Commands<> commands, Random random, Res<Tally> tally) {
    const Vec3 way = glm::normalize(Vec3{random.between(-1, 1), random.between(0.1F, 1), random.between(-1, 1)});
    const Vec3 sideways = glm::cross(way, Vec3{0, 1, 0});
    // Drawn one by one: the order in which a call's arguments are worked out is the compiler's choice.
    const float green = random.between(0.15F, 0.7F);
    const float size = random.between(0.25F, 0.5F);
    commands.spawn(Transform{.position = way * 9.0F, .scale = Vec3(size)}, Mesh3D{.color = {1, green, 0.1F, 1}},
                   Collider3D{},
                   RigidBody3D{.mass = 1,
                               .restitution = 0.6F,
                               .gravity_factor = 0,
                               .velocity = sideways * 2.0F,
                               .angular_velocity = way * 3.0F},
                   Health{});
    ++tally->launched;
}

void pull(Entity entity, const Transform& transform, const RigidBody3D& body,
          Query<const Transform, const Attractor> attractors, Publish<Force> force) {
    for (const auto [place, attractor] : attractors) {
        const Vec3 gap = place.position - transform.position;
        const float distance = glm::length(gap);
        if (distance > 0) force({entity, gap * (body.mass * attractor.strength / (distance * distance * distance))});
    }
}

void hurt(Events<BodyContactBegan> contacts, Publish<HealthRequest> request) {
    for (const BodyContactBegan& contact : contacts)
        for (const Entity entity : {contact.a, contact.b})
            request(HealthRequest::damage(entity, 10 + 5 * contact.speed));
}

void despawn_the_dead(Entity entity, const Health& health, const Transform& transform, Changed<Health>,
                      Commands<> commands, Res<Tally> tally) {
    if (health.current > 0) return;
    commands.despawn(entity);
    commands.spawn(Transform{.position = transform.position * 1.1F}, Lifetime{0.3F},
                   Light3D{.type = Light3D::Type::Point, .color = {1, 0.5F, 0.1F, 1}, .intensity = 4, .radius = 2});
    ++tally->destroyed;
}

void show_tally(Res<const Tally> tally, Res<FramePacket> packet) {
    packet->texts.push_back(
        {.text = std::format("{} launched, {} destroyed", tally->launched, tally->destroyed), .position = {400, 8}});
}

void game(App& app) {
    World& world = app.import(builtins).world();
    app.component<Attractor>("attractor");
    app.resource<Tally>("tally");

    app.system<launch>("Launch").every(6);
    app.system<pull>("Gravity").phase(FixedUpdate).multi_threaded();
    app.system<hurt>("Impact").phase(OnValidate);
    app.system<despawn_the_dead>("DespawnTheDead").after("Health");
    app.system<show_tally>("ShowTally").before("RenderSync");
    world.disable(world.find_system("Death"));

    world.emplace_resource<Project>().settings.background_color = {0.002F, 0.003F, 0.01F, 1};
    world.spawn(Name{"Sun"}, Light3D{.direction = {0.8F, -0.4F, -0.5F}});
    world.spawn(Name{"Planet"}, Transform{.scale = Vec3(5)}, Attractor{80}, Collider3D{.shape = Shape3D::Sphere},
                Mesh3D{.shape = Shape3D::Sphere, .color = {0.1F, 0.3F, 0.6F, 1}},
                Camera3D{.pitch = 20, .distance = 16});
}

} // namespace

int main(int argc, char** argv) {
    return cli::main({.name = "custom_systems", .version = "1.0", .game = game, .desktop = &desktop, .path = ""}, argc,
                     argv);
}
