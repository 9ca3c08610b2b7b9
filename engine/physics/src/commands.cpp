#include <orrery/app/script_api.hpp>
#include <orrery/components/unit_vector.hpp>
#include <orrery/components/velocity.hpp>
#include <orrery/physics.hpp>
#include <orrery/physics/commands.hpp>
#include <orrery/physics_2d.hpp>
#include <orrery/tiles/tilemap_collider.hpp>

namespace orrery {
namespace {

/// The component whose velocity decides how an entity moves.
enum class Mover : std::uint8_t { Character, Body2D, Body3D, Plain };

template <class Body>
bool is_dynamic(const World& world, Entity entity) {
    const Body* const body = world.try_get<Body>(entity);
    return body && body->body_type == BodyType::Dynamic;
}

std::optional<Mover> find_mover(const World& world, Entity entity) {
    if (world.has<CharacterController2D>(entity)) return Mover::Character;
    if (is_dynamic<RigidBody2D>(world, entity)) return Mover::Body2D;
    if (is_dynamic<RigidBody3D>(world, entity)) return Mover::Body3D;
    if (world.has<Velocity>(entity)) return Mover::Plain;
    if (world.has<RigidBody2D>(entity)) return Mover::Body2D;
    if (world.has<RigidBody3D>(entity)) return Mover::Body3D;
    return {};
}

Mover mover_of(const World& world, Entity entity) {
    if (const std::optional<Mover> mover = find_mover(world, entity)) return *mover;
    throw Error(world.describe(entity) + " has no rigid_body, rigid_body_3d, character_controller or velocity");
}

Vec3 velocity_of(const World& world, Entity entity) {
    switch (mover_of(world, entity)) {
    case Mover::Character: return {world.get<CharacterController2D>(entity).velocity, 0};
    case Mover::Body2D: return {world.get<RigidBody2D>(entity).velocity, 0};
    case Mover::Body3D: return world.get<RigidBody3D>(entity).velocity;
    case Mover::Plain: break;
    }
    const auto& velocity = world.get<Velocity>(entity);
    return {velocity.x, velocity.y, velocity.z};
}

std::tuple<float, float, float> get_velocity(World& world, Entity entity) {
    // So that a script can ask about whatever it has touched.
    const bool is_scenery =
        !find_mover(world, entity) &&
        (world.has<Collider2D>(entity) || world.has<Collider3D>(entity) || world.has<TilemapCollider>(entity));
    const Vec3 velocity = is_scenery ? Vec3(0) : velocity_of(world, entity);
    return {velocity.x, velocity.y, velocity.z};
}

void set_velocity(World& world, Entity entity, float x, float y, std::optional<float> z) {
    switch (mover_of(world, entity)) {
    case Mover::Character: world.get<CharacterController2D>(entity).velocity = {x, y}; return;
    case Mover::Body2D: world.get<RigidBody2D>(entity).velocity = {x, y}; return;
    case Mover::Body3D: {
        Vec3& velocity = world.get<RigidBody3D>(entity).velocity;
        velocity = {x, y, z.value_or(velocity.z)};
        return;
    }
    case Mover::Plain: break;
    }
    auto& velocity = world.get<Velocity>(entity);
    velocity = {x, y, z.value_or(velocity.z), velocity.gravity};
}

void apply_impulse(World& world, Entity entity, float x, float y, std::optional<float> z) {
    const Vec3 impulse{x, y, z.value_or(0)};
    if (const Mover mover = mover_of(world, entity); mover == Mover::Body2D || mover == Mover::Body3D)
        return world.publish(Impulse{.entity = entity, .linear = impulse});
    const Vec3 sum = velocity_of(world, entity) + impulse;
    if (!std::isfinite(sum.x) || !std::isfinite(sum.y) || !std::isfinite(sum.z))
        throw Error("the velocity would not be finite");
    set_velocity(world, entity, sum.x, sum.y, sum.z);
}

void apply_force(World& world, Entity entity, float x, float y, std::optional<float> z) {
    if (!world.has<RigidBody2D>(entity) && !world.has<RigidBody3D>(entity))
        throw Error(world.describe(entity) + " has no rigid_body or rigid_body_3d");
    world.publish(Force{.entity = entity, .linear = {x, y, z.value_or(0)}});
}

bool is_grounded(World& world, Entity entity) {
    if (const auto* const character = world.try_get<const CharacterController2D>(entity)) return character->grounded;
    if (const auto* const movable = world.try_get<const Movable>(entity)) return movable->grounded;
    throw Error(world.describe(entity) + " has no character_controller or movable");
}

/// Bodies are as of the last step, and a script must not be handed an entity that has gone since. So where the ray
/// meets one, it is cast again from there. `cast` takes the way already gone, and an entity to pass through.
template <class Cast>
auto cast_past_the_gone(const World& world, Entity ignore, const Cast& cast) {
    auto hit = cast(0.F, ignore);
    float gone = 0;
    for (int round = 0; hit && (!world.alive(hit->entity) || hit->entity == ignore); ++round) {
        // Inside two of them, each would be hit in turn at no distance.
        gone += hit->distance > 0 || round == 0 ? hit->distance : std::ldexp(1e-3F, round);
        hit = cast(gone, hit->entity);
    }
    if (hit) hit->distance += gone;
    return hit;
}

Filter2D filter_for(const ScriptCall& call, std::optional<Filter2D> given) {
    Filter2D filter = given.value_or(Filter2D());
    if (!filter.ignore) filter.ignore = call.caller();
    return filter;
}

std::optional<std::tuple<Entity, float, float, float, float, float>> raycast(ScriptCall& call, float x, float y,
                                                                             float dx, float dy,
                                                                             std::optional<float> max_distance,
                                                                             std::optional<Filter2D> options) {
    const Ray2D ray{{x, y}, unit_vector(Vec2(dx, dy)).value_or(Vec2(0)), max_distance.value_or(Ray2D().max_distance)};
    Filter2D filter = filter_for(call, options);
    const auto hit = cast_past_the_gone(call.world(), filter.ignore, [&](float gone, Entity ignore) {
        filter.ignore = ignore;
        return call.world().resource<const Physics2D>().cast_ray(
            {ray.origin + ray.direction * gone, ray.direction, ray.max_distance - gone}, filter);
    });
    if (!hit) return {};
    return std::tuple(hit->entity, hit->point.x, hit->point.y, hit->normal.x, hit->normal.y, hit->distance);
}

struct Filter3D {
    Entity ignore{};
    bool hits_sensors = false;
};

std::optional<std::tuple<Entity, float, float, float, float, float, float, float>>
raycast_3d(ScriptCall& call, float x, float y, float z, float dx, float dy, float dz, std::optional<float> max_distance,
           std::optional<Filter3D> options) {
    const Filter3D filter = options.value_or(Filter3D());
    const Ray3D ray{
        {x, y, z}, unit_vector(Vec3(dx, dy, dz)).value_or(Vec3(0)), max_distance.value_or(Ray3D().max_distance)};
    const auto hit =
        cast_past_the_gone(call.world(), filter.ignore ? filter.ignore : call.caller(), [&](float gone, Entity ignore) {
            return call.world().resource<const Physics3D>().cast_ray({ray.origin + ray.direction * gone, ray.direction,
                                                                      ray.max_distance - gone, ignore,
                                                                      filter.hits_sensors});
        });
    if (!hit) return {};
    const auto [entity, point, normal, distance] = *hit;
    return std::tuple(entity, point.x, point.y, point.z, normal.x, normal.y, normal.z, distance);
}

std::vector<Entity> overlap_circle(ScriptCall& call, float x, float y, float radius, std::optional<Filter2D> options) {
    if (radius < 0) throw Error("radius: expected a number of at least 0");
    const World& world = call.world();
    std::vector<Entity> found =
        world.resource<Physics2D>().overlaps(shape_2d::Circle{radius}, 0, {x, y}, filter_for(call, options));
    std::erase_if(found, [&](Entity entity) { return !world.alive(entity); });
    return found;
}

template <class Contact, bool sensor>
void tell_both(const Contact& contact, Raise<Entity>& raise) {
    if (contact.sensor != sensor) return;
    raise(contact.a, contact.b);
    raise(contact.b, contact.a);
}

} // namespace

void physics_commands(App& app) {
    ScriptApi& api = ScriptApi::of(app);
    api.command(
        "Physics", "get_velocity", {"entity"},
        "The x, y and z of the velocity of a character, a body or a `velocity` component. A bare collider has zeros.",
        get_velocity);
    api.command("Physics", "set_velocity", {"entity", "x", "y", "z"}, "Sets it. Without z, that stays as it is.",
                set_velocity);
    api.command("Physics", "apply_impulse", {"entity", "x", "y", "z"},
                "Kicks a dynamic body at the next step. A character or a `velocity` takes it at once, as a mass of 1.",
                apply_impulse);
    api.command("Physics", "apply_force", {"entity", "x", "y", "z"},
                "Pushes a dynamic body for one step. Call it from fixed_update.", apply_force);
    api.command("Physics", "is_grounded", {"entity"}, "Whether a character stood on the ground after the last step.",
                is_grounded);
    api.command("Physics", "raycast", {"x", "y", "dx", "dy", "max_distance", "options"},
                "The first 2D collider along a ray: its entity, the point's x and y, the normal's x and y, and the "
                "distance. It passes through `options.ignore`, or else through the script's own entity.",
                raycast);
    api.command("Physics", "raycast_3d", {"x", "y", "z", "dx", "dy", "dz", "max_distance", "options"},
                "The same in 3D: the entity, the point's x, y and z, the normal's x, y and z, and the distance.",
                raycast_3d);
    api.command("Physics", "overlap_circle", {"x", "y", "radius", "options"},
                "The entities whose 2D colliders touch a circle, but for the one that raycast would pass through.",
                overlap_circle);

    api.callback("on_collision_enter", {"other"}, "Its collider began to touch another.",
                 tell_both<BodyContactBegan, false>);
    api.callback("on_collision_exit", {"other"}, "That touch is over. The other may have been despawned.",
                 tell_both<BodyContactEnded, false>);
    api.callback("on_trigger", {"other"}, "It began to overlap another, and either is a sensor or has `contacts`.",
                 tell_both<BodyContactBegan, true>);
    api.callback("on_trigger_exit", {"other"}, "That overlap is over. The other may have been despawned.",
                 tell_both<BodyContactEnded, true>);
}

} // namespace orrery
