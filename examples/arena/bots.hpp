// The game itself: all that is simulated, and so all that the hash covers.
#pragma once

#include <orrery/gameplay.hpp>

#include <array>

namespace arena {

inline constexpr std::array ships{"scout.prefab", "fighter.prefab", "bomber.prefab"};

/// A resource: the square around the origin that ships keep to.
struct Field {
    float half_size = 300;
};

/// Beside a player's Avatar.
struct Bot {
    std::uint32_t kills = 0;
};

/// On a ship.
struct Helm {
    float speed = 60;
    /// How quickly it turns.
    float agility = 3;
    orrery::Vec3 heading{1, 0, 0};
    /// The ship that it is after. With none, it roams.
    orrery::Entity target{};
};

/// On a ship. It fires straight ahead whenever it is loaded.
struct Gun {
    float reload = 1;
    float damage = 30;
    float cooldown = 0;
};

/// An event from outside: a player asks to join.
struct Join {
    std::string player;
    std::int32_t team = 0;
};

/// An event.
struct ShipChanged {
    orrery::Entity avatar;
};

void bots(orrery::App& app);

} // namespace arena
