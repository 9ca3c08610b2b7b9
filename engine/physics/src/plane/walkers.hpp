#pragma once

#include "machinery.hpp"
#include "plane/walk.hpp"

#include <orrery/ecs/query.hpp>

namespace orrery::physics {

using Controllers = Query<Entity, const CharacterController2D>;

/// Moves each CharacterController2D, once the step has moved all else. It keeps nothing from one step to the next.
class Walkers {
public:
    explicit Walkers(Machinery& machinery) : machinery_(&machinery) {}

    /// Notes where the ground of each is.
    void before_step(Controllers controllers, const SyncContext& context);
    /// `write(entity)` gives a controller whose reports have changed.
    void after_step(const SyncContext& context, const std::function<CharacterController2D&(Entity)>& write);

private:
    struct Walker {
        Handle body;
        const CharacterController2D* controller;
        /// `no_body` unless it is to be carried.
        Handle ground;
        Place ground_before;
    };

    void push_what_it_met(const Walk& walk, const CharacterController2D& controller);

    Machinery* machinery_;
    std::vector<Walker> walkers_;
    std::vector<Handle> nearby_;
};

} // namespace orrery::physics
