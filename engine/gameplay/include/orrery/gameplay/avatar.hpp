#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

#include <string>

namespace orrery {

class App;

/// A player who is in the game. Adding it spawns the ship, a new `ship` swaps it, and removing it or despawning its
/// entity despawns it. The ship is an entity of its own, and no child of this one.
struct Avatar {
    std::string player{};
    /// A prefab's path; empty for no ship.
    std::string ship{};

    static void describe(reflect::Describe<Avatar>& type);
};

/// Beside an Avatar, written by its system: the ship that it was given.
struct Piloting {
    /// Null if the prefab could not be spawned. If it is destroyed, there is no other until the Avatar's `ship`
    /// changes.
    Entity ship{};
    std::string prefab{};

    static void describe(reflect::Describe<Piloting>& type);
};

/// On an avatar's ship. Track it to give each new ship a team or a place.
struct PilotedBy {
    Entity avatar{};

    static void describe(reflect::Describe<PilotedBy>& type);
};

/// Registers `avatar`, `piloting` and `piloted_by`, and adds `Avatar` to PreUpdate, so that a ship takes part in the
/// frame in which it comes. Its cost follows the number of changes.
void avatar_system(App& app);

} // namespace orrery
