#pragma once

#include <orrery/gameplay.hpp>

#include <gtest/gtest.h>

namespace test {

using namespace orrery;

template <class E>
std::vector<E> drain(EventReader<E>& reader) {
    std::vector<E> events;
    for (const E& event : reader.read()) events.push_back(event);
    return events;
}

class Battle : public testing::Test {
protected:
    static Transform at(float x, float y = 0) { return {.position = {x, y, 0}}; }

    Entity ship(float x, float y = 0) { return world.spawn(at(x, y), CollisionShape{2}, Defense{5}, Health{}); }
    Entity shot(float x, float speed, float damage = 30) {
        return world.spawn(at(x), Velocity{speed}, CollisionShape{}, Attack{damage});
    }
    Entity spikes(float x) { return world.spawn(at(x), CollisionShape{}, Attack{15, false}); }
    float health(Entity entity) const { return world.get<const Health>(entity).current; }
    void move(Entity entity, float x, float y = 0) { world.get<Transform>(entity).position = {x, y, 0}; }
    void play(int frames = 1) { run_headless(app, {.frames = frames}); }

    App app;
    World& world = app.import(gameplay).world();
};

} // namespace test
