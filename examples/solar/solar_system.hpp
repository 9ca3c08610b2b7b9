// The Sun, the four outer planets and any number of asteroids, as components and systems.
// Lengths are in AU and time is in years, with masses scaled so that G is 1.
#pragma once

#include <orrery/ecs.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace solar {

using namespace orrery;

struct Vec3 {
    double x = 0, y = 0, z = 0;

    friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator*(Vec3 a, double s) { return {a.x * s, a.y * s, a.z * s}; }
    double length_squared() const { return x * x + y * y + z * z; }
};

struct Position {
    Vec3 value;
};
struct Velocity {
    Vec3 value;
};
/// An asteroid has none: it is pulled, and pulls nothing.
struct Mass {
    double value;
};

struct Body {
    const char* name;
    Vec3 position;
    Vec3 velocity; ///< AU a day
    double mass;   ///< solar masses
};

/// The initial conditions of the n-body task of the Computer Language Benchmarks Game.
inline constexpr std::array<Body, 5> bodies{{
    {"Sun", {}, {}, 1},
    {"Jupiter",
     {4.841431442464721, -1.1603200440274284, -0.10362204447112311},
     {0.001660076642744037, 0.007699011184197404, -6.90460016972063e-05},
     0.0009547919384243266},
    {"Saturn",
     {8.34336671824458, 4.124798564124305, -0.4035234171143214},
     {-0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-05},
     0.0002858859806661308},
    {"Uranus",
     {12.894369562139131, -15.111151401698631, -0.22330757889265573},
     {0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-05},
     4.366244043351563e-05},
    {"Neptune",
     {15.379697114850917, -25.919314609987964, 0.17925877295037118},
     {0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-05},
     5.1513890204661145e-05},
}};

inline constexpr double days_a_year = 365.24;
inline constexpr double solar_mass = 4 * std::numbers::pi * std::numbers::pi;

/// A resource: where the masses are in this step, side by side for the loops that need them all.
struct Attractors {
    struct One {
        Vec3 position;
        double mass = 0;
    };
    std::array<One, bodies.size()> all;
};

inline Vec3 pull(Vec3 on, const Attractors::One& by) {
    const Vec3 offset = by.position - on;
    const double squared = offset.length_squared();
    return offset * (by.mass / (squared * std::sqrt(squared)));
}

inline void gather(Query<const Position, const Mass> massive, Res<Attractors> attractors) {
    std::size_t i = 0;
    for (auto [position, mass] : massive) attractors->all.at(i++) = {position.value, mass.value};
}

inline void pull_planets(Velocity& velocity, const Position& position, With<Mass>, Res<const Attractors> attractors,
                         Dt dt) {
    for (const Attractors::One& other : attractors->all) {
        const bool itself = (other.position - position.value).length_squared() == 0;
        if (!itself) velocity.value = velocity.value + pull(position.value, other) * dt.seconds;
    }
}

inline void pull_asteroids(Velocity& velocity, const Position& position, Without<Mass>,
                           Res<const Attractors> attractors, Dt dt) {
    Vec3 acceleration;
    for (const Attractors::One& planet : attractors->all) acceleration = acceleration + pull(position.value, planet);
    velocity.value = velocity.value + acceleration * dt.seconds;
}

inline void drift(Position& position, const Velocity& velocity, Dt dt) {
    position.value = position.value + velocity.value * dt.seconds;
}

/// The module: each step updates every velocity, and then every position.
inline void gravity(World& world) {
    world.set_resource(Attractors{});
    world.system<gather>("Gather");
    world.system<pull_planets>("PullPlanets");
    world.system<pull_asteroids>("PullAsteroids").multi_threaded();
    world.system<drift>("Drift").multi_threaded();
}

inline void spawn_planets(World& world) {
    Vec3 momentum;
    for (const Body& body : bodies) {
        const Vec3 velocity = body.velocity * days_a_year;
        world.spawn(Name{body.name}, Position{body.position}, Velocity{velocity}, Mass{body.mass * solar_mass});
        momentum = momentum + velocity * (body.mass * solar_mass);
    }
    // The whole system then stays where it is.
    world.set(world.find("Sun"), Velocity{momentum * (-1 / solar_mass)});
}

/// On circular orbits in the main belt.
inline void spawn_asteroids(World& world, std::size_t count) {
    Random random(1);
    for (std::size_t i = 0; i < count; ++i) {
        const double radius = 2.2 + random.unit_double();
        const double angle = 2 * std::numbers::pi * random.unit_double();
        const double height = 0.2 * (random.unit_double() - 0.5);
        const double speed = std::sqrt(solar_mass / radius);
        world.spawn(Position{{radius * std::cos(angle), radius * std::sin(angle), height}},
                    Velocity{{-speed * std::sin(angle), speed * std::cos(angle), 0}});
    }
}

inline double energy(World& world) {
    const auto massive = world.query<Entity, const Position, const Velocity, const Mass>();
    double sum = 0;
    for (auto [a, position, velocity, mass] : massive) {
        sum += 0.5 * mass.value * velocity.value.length_squared();
        massive.each([&](Entity b, const Position& other, const Velocity&, const Mass& other_mass) {
            if (a < b)
                sum -= mass.value * other_mass.value / std::sqrt((other.value - position.value).length_squared());
        });
    }
    return sum;
}

} // namespace solar
