#pragma once

#include <orrery/app/app.hpp>

#include <vector>

namespace orrery::view {

/// A resource: how the packet is filled outside a frame.
struct Showing {
    /// See show_on_load.
    std::vector<Entity> systems;
    /// Those that change the simulation, so that show_world leaves them out.
    std::vector<Entity> only_on_load;
    /// True during show_world. Nothing may then move on, and nothing hashed may be written.
    bool again = false;
};

/// The part of view_core that adds that resource, and what acts on it.
void add_showing(App& app);

} // namespace orrery::view
