#pragma once

#include "yard.hpp"

#include <orrery/physics_2d.hpp>
#include <orrery/tiles.hpp>

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <numbers>

namespace test {

using namespace shape_2d;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr RigidBody2D floating{.gravity_scale = 0};
inline constexpr RigidBody2D driven{.body_type = BodyType::Kinematic};

inline Collider2D box(float width, float height) {
    return {.shape = Box{width, height}};
}

inline Transform turned(float x, float y, float angle) {
    return {.position = {x, y, 0}, .rotation = glm::angleAxis(angle, Vec3(0, 0, 1))};
}

/// A yard with 2D physics too.
struct Level : Yard {
    /// Its top is at 0.
    Entity ground() { return block(0, -50, 20'000, 100); }
    Entity block(float x, float y, float width, float height) { return world.spawn(at(x, y), box(width, height)); }
    Entity crate(float x, float y, RigidBody2D how = {}) { return world.spawn(at(x, y), how, box(40, 40)); }
    Entity disc(float x, float y, float radius, RigidBody2D how = {}) {
        return world.spawn(at(x, y), how, Collider2D{.shape = Circle{radius}});
    }
    /// Cells of 16 pixels, with the top left at the origin: # is solid, - is one-way and / is a slope.
    Entity map(const std::vector<std::string>& rows) {
        Tilemap tiles{.tile_size = {16, 16}, .tilesets = {Tileset{}}, .layers = {{.name = "rock"}, {.name = "ledges"}}};
        tiles.tilesets[0].tiles = {{.id = 1, .shapes = {{.points = {{0, 0}, {16, 0}, {16, 16}}}}}};
        for (int y = 0; y < std::ssize(rows); ++y)
            for (int x = 0; x < std::ssize(rows[y]); ++x)
                if (rows[y][x] != ' ') tiles.layers[rows[y][x] == '-'].cells.set({x, y}, rows[y][x] == '/' ? 2 : 1);
        return world.spawn(Transform{}, std::move(tiles), TilemapCollider{.solid = {"rock"}, .one_way = {"ledges"}});
    }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the same words mean 2D bodies here
    RigidBody2D& body(Entity entity) { return world.get<RigidBody2D>(entity); }
    Vec2 velocity(Entity entity) const { return world.get<const RigidBody2D>(entity).velocity; }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
    Collider2D& collider(Entity entity) { return world.get<Collider2D>(entity); }
    float spin(Entity entity) const { return world.get<const RigidBody2D>(entity).angular_velocity; }
    float angle(Entity entity) const {
        const Vec3 x = world.get<const Transform>(entity).rotation * Vec3(1, 0, 0);
        return std::atan2(x.y, x.x);
    }

    const Physics2D& physics = app.import(physics_2d).world().resource<Physics2D>();
};

struct LevelTest : testing::Test, Level {};

} // namespace test
