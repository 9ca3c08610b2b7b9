#include <orrery/app/script_api.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/gameplay/world_positions.hpp>
#include <orrery/reflect/describe.hpp>

#include <flock/boid.hpp>
#include <flock/package.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

using namespace orrery;

namespace flock_package {
namespace {

// In doubles, so that no place or speed that a float can hold overflows when it is squared.
using Vector = glm::dvec2;

Vector direction(Vector vector, Vector otherwise = {0, 0}) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : otherwise;
}

/// A boid as it was before any was steered, so that the order in which they are does not matter.
struct Seen {
    Entity entity;
    Vector place, velocity;
};

/// Where its neighbours make a boid want to go. `all` is sorted by x, so only a strip of it can be in sight.
Vector pull_of_neighbours(const Seen& self, const Boid& boid, std::span<const Seen> all) {
    Vector away(0), heading(0), middle(0);
    auto other = std::ranges::lower_bound(all, self.place.x - boid.sight, {}, [](const Seen& s) { return s.place.x; });
    for (; other != all.end() && other->place.x <= self.place.x + boid.sight; ++other) {
        const Vector gap = other->place - self.place;
        const double distance = glm::length(gap);
        if (other->entity == self.entity || distance >= boid.sight) continue;
        const double nearness = 1 - distance / boid.sight;
        const Vector tie_break(other->entity.index() < self.entity.index() ? -1 : 1, 0);
        away -= direction(gap, tie_break) * (nearness * nearness);
        heading += other->velocity;
        middle += gap;
    }
    return away * double{boid.separation} + direction(heading) * double{boid.alignment} +
           direction(middle) * double{boid.cohesion};
}

void steer(Query<Entity, const Boid, Velocity, With<Transform>> boids, SubWorld<Transform> tree, Dt dt) {
    WorldPositions positions(tree);
    const auto see = [&](Entity entity, const Velocity& velocity) {
        const Vec3 place = positions.of(tree.try_get<const Transform>(entity), tree.parent(entity));
        return Seen{entity, Vector(place), {velocity.x, velocity.y}};
    };
    std::vector<Seen> all;
    for (const auto [entity, boid, velocity] : boids) all.push_back(see(entity, velocity));
    std::erase_if(all, [](const Seen& seen) { return std::isnan(seen.place.x); });
    std::ranges::sort(all, {}, [](const Seen& seen) { return std::pair(seen.place.x, seen.entity.index()); });

    for (auto [entity, boid, velocity] : boids) {
        const Seen self = see(entity, velocity);
        Vector pull = pull_of_neighbours(self, boid, all);
        if (tree.alive(boid.target)) pull += direction(see(boid.target, {}).place - self.place) * double{boid.pursuit};
        const Vector wanted = direction(pull, direction(self.velocity)) * double{boid.speed};
        const Vec2 now(self.velocity + (wanted - self.velocity) * std::min(boid.agility * dt.seconds, 1.0));
        velocity.x = now.x;
        velocity.y = now.y;
    }
    for (const auto [entity, boid, velocity] : boids) {
        if (velocity.x == 0 && velocity.y == 0) continue;
        const float half_turn = std::atan2(velocity.y, velocity.x) / 2;
        tree.get<Transform>(entity).rotation = Quat(std::cos(half_turn), 0, 0, std::sin(half_turn));
    }
}

int scatter(World& world, float x, float y, float radius, float speed) {
    WorldPositions positions(world);
    int count = 0;
    for (auto [entity, transform, velocity] : world.query<Entity, const Transform, Velocity, With<Boid>>()) {
        const Vector gap = Vector(positions.of(&transform, world.parent(entity))) - Vector(x, y);
        if (!(glm::length(gap) <= radius)) continue;
        const Vec2 away(direction(gap, {1, 0}) * double{speed});
        velocity.x = away.x;
        velocity.y = away.y;
        ++count;
    }
    return count;
}

} // namespace

void Boid::describe(reflect::Describe<Boid>& type) {
    type.doc("Flies with a flock, by steering the entity's velocity.");
    type.field(&Boid::speed).range(0).doc("That it tries to keep, in units a second.");
    type.field(&Boid::agility).range(0).doc("The share of the gap to the velocity it wants that it closes a second.");
    type.field(&Boid::sight).range(0).doc("How near another boid is to count as a neighbour.");
    type.field(&Boid::separation).doc("How much it wants to keep away from its neighbours.");
    type.field(&Boid::alignment).doc("How much it wants to fly as they do.");
    type.field(&Boid::cohesion).doc("How much it wants to be in their middle.");
    type.field(&Boid::pursuit).doc("How much it wants to reach the target. Below 0, it flees.");
    type.field(&Boid::target).doc("What it chases, while that is alive.");
}

void setup(App& app) {
    app.import(movement_system).component<Boid>("boid");
    app.system<steer>("Flock").before("Movement");
    ScriptApi::of(app).command("Flock", "scatter", {"x", "y", "radius", "speed"},
                               "Sends the boids within the radius away from the point, and gives their number.",
                               scatter);
}

} // namespace flock_package
