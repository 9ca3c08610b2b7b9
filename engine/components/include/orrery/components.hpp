// The built-in components. They are data only; <orrery/gameplay.hpp> has their systems.
#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/lifetime.hpp>
#include <orrery/components/tags.hpp>
#include <orrery/components/timer.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/components/velocity.hpp>

namespace orrery {

class App;

/// A module that registers `transform`, `world_transform`, `velocity`, `lifetime`, `timer` and `tags`.
void core_components(App& app);

} // namespace orrery
